import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { describe, test } from "node:test";
import { untilRefused } from "./project/support/until-refused.js";
import { JEST, Project, VITEST } from "./support/project.mjs";

const LOAD = { load: "template.yaml" };

// The JVM puts its process id in the name of this log.
const NAME_SERVER = { env: { HOTPART_JAVA_OPTS: "-Xlog:gc:file=server-%p.log" } };

const PRELUDE = `
  const { hotpart } = require("hotpart");
  const { DynamoDB } = require("@aws-sdk/client-dynamodb");
  const put = (expiresAt) =>
    new DynamoDB().putItem({
      TableName: process.env.SHOP_TABLE,
      Item: { pk: { S: "ada" }, sk: { S: "1" }, expiresAt: { N: String(expiresAt) } },
    });`;
const PUTS_AN_ITEM = `test("puts", () => put(Math.floor(Date.now() / 1000) + 60));`;
const PUTS_MILLISECONDS = `test("puts", () => put(Date.now()));`;

// Jest ignores a change that comes during a run, and says that it is idle only on a terminal.
const SAYS_WHEN_IDLE = `module.exports = class {
  apply(hooks) {
    hooks.onTestRunComplete(() => console.error("Waiting for file changes"));
  }
};`;

async function projectWith(t, runner, options, tests, config) {
  const project = await Project.create(t, runner, options, config);
  project.remove("passing", "failing");
  project.write("small.test.js", PRELUDE + tests);
  return project;
}

function serverIdOf(project) {
  return Number(/server-(\d+)\.log/.exec(readdirSync(project.folder).join())[1]);
}

function assertSaidOnce(output, pattern) {
  assert.equal(output.match(new RegExp(pattern, "g"))?.length, 1, output);
  assert.doesNotMatch(output, /node_modules.hotpart.*:\d+/);
}

for (const runner of [VITEST, JEST]) {
  describe(runner.name, () => {
    test("a bad option gives one message", async (t) => {
      const { status, output } = await (await projectWith(t, runner, { lod: "x" }, PUTS_AN_ITEM)).run();
      assertSaidOnce(output, 'Hotpart has no option "lod". It has load,');
      assert.equal(status, 1);
    });

    test("a missing template gives one message, and leaves no server", async (t) => {
      const project = await projectWith(t, runner, { load: "absent.yaml" }, PUTS_AN_ITEM);
      const { status, output } = await project.run([], NAME_SERVER);
      assertSaidOnce(output, "absent.yaml");
      assert.equal(status, 1);
      assert.throws(() => process.kill(serverIdOf(project), 0), { code: "ESRCH" });
    });

    test("a server that dies gives one message, and the rest is skipped", async (t) => {
      const kills = `
        test("kills", async () => {
          process.kill(Number(/server-(\\d+)/.exec(require("node:fs").readdirSync(".").join())[1]), "SIGKILL");
          await require("./support/until-refused.js").untilRefused(hotpart.endpoint);
        });`;
      const project = await projectWith(t, runner, LOAD, kills + PUTS_AN_ITEM, { maxWorkers: 1 });
      // The larger file runs first.
      project.write("later.test.js", PRELUDE + PUTS_AN_ITEM);
      const { status, output, tests } = await project.run([], NAME_SERVER);
      assertSaidOnce(output, "Hotpart's server");
      assert.match(output, /died, so the remaining tests were skipped.*SIGKILL/);
      assert.deepEqual(
        tests()
          .filter((each) => !["pending", "skipped"].includes(each.status))
          .map(({ title }) => title),
        ["kills"],
      );
      assert.equal(status, 2, output);
    });

    test("the server ends when the runner is killed", { timeout: 180_000 }, async (t) => {
      const waits = `test("waits", () => new Promise(() => process.stderr.write("At " + hotpart.endpoint + "\\n")));`;
      const project = await projectWith(t, runner, LOAD, waits, runner === VITEST ? { pool: "threads" } : {});
      const running = project.start(runner === VITEST ? ["run"] : []);
      const [, endpoint] = /At (http.*)\n/.exec(await running.printed(/At http.*\n/));
      assert.equal((await fetch(`${endpoint}/_hotpart/health`)).status, 200);
      running.child.kill("SIGKILL");
      await untilRefused(endpoint);
    });

    test("in watch mode, each run has its own report and reads the template again", async (t) => {
      const config = runner === JEST ? { watchPlugins: ["./says-when-idle.js"] } : {};
      const project = await projectWith(t, runner, LOAD, PUTS_MILLISECONDS, config);
      project.write("says-when-idle.js", SAYS_WHEN_IDLE);
      const running = project.start([runner === VITEST ? "--watch" : "--watchAll"]);
      assert.match(await running.printed(/for file changes/), /Hotpart: 1 error.* in 1 call/);

      project.write("template.yaml", project.read("template.yaml").replace(/ +TimeToLive.*\n/, ""));
      if (runner === JEST) {
        // Jest watches only files that can be imported.
        project.write("change.js", "");
      }
      assert.match(await running.printed(/Hotpart: .*\n/), /Hotpart: 0 errors.* in 1 call/);
      running.child.kill("SIGKILL");
      await running.ended;
    });
  });
}

test("under hotpart check, its server is used and it gives the one report", async (t) => {
  const project = await projectWith(t, VITEST, { ...LOAD, environment: "Api" }, PUTS_MILLISECONDS);
  const { status, output } = await project.run([], {
    under: ["node_modules/hotpart/dist/cli.js", "check", "--", process.execPath],
  });
  assertSaidOnce(output, "Hotpart: ");
  assert.match(output, /Hotpart: 1 error.*small.test.js > puts/s);
  assert.equal(status, 1);
});

test("a finding on the whole run fails it, though every test passes", async (t) => {
  const config = { globalSetup: "./set-up.js" };
  const project = await projectWith(
    t,
    JEST,
    { ...LOAD, inject: "all", seed: 7 },
    `test("needs no table", () => expect(hotpart.seed).toBeDefined());`,
    config,
  );
  project.write("set-up.js", `${PRELUDE} module.exports = () => put(Date.now());`);
  const { status, output } = await project.run(["--forceExit"]);
  assert.match(output, /Tests: +1 passed.*Replay with HOTPART_SEED=7.*ttl-never-expires/s);
  assert.equal(status, 1);
});

test("a run that makes no call passes", async (t) => {
  const noVariables = `test("has none", () => expect(process.env.SHOP_TABLE).toBeUndefined());`;
  const { status, output } = await (await projectWith(t, VITEST, { ...LOAD, environment: false }, noVariables)).run();
  assert.equal(status, 0, output);
});

test("what only the server can judge is refused before any test runs", async (t) => {
  for (const [options, message] of [
    [{ inject: "gremlins" }, "gremlins"],
    [{ ...LOAD, environment: "Worker" }, 'names the function "Worker", but the templates have Api'],
  ]) {
    const { status, output } = await (await projectWith(t, VITEST, options, PUTS_AN_ITEM)).run();
    assertSaidOnce(output, message);
    assert.equal(status, 1);
  }
});
