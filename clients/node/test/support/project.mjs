import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { stripVTControlCharacters } from "node:util";

const TESTS = resolve(fileURLToPath(import.meta.url), "../..");
const OLDER = join(TESTS, "older");
const HOTPART_HOME = resolve(process.env.HOTPART_HOME ?? join(TESTS, "../../../cli/target/quick/hotpart/hotpart"));

if (!existsSync(join(HOTPART_HOME, "lib/hotpart.jar"))) {
  throw new Error(
    `There is no server in ${HOTPART_HOME}. Run ./hotpart --version in the checkout, or set HOTPART_HOME.`,
  );
}

// A project is made under `home`, so it finds the runner that is installed there.
export const VITEST = { name: "Vitest 4", tool: "vitest", home: TESTS };
export const OLDER_VITEST = { name: "Vitest 3", tool: "vitest", home: OLDER };
export const JEST = { name: "Jest 30", tool: "jest", home: TESTS };
export const OLDER_JEST = { name: "Jest 29", tool: "jest", home: OLDER };

const BABEL = ["babel-jest", { presets: ["@babel/preset-typescript"], plugins: ["@babel/transform-modules-commonjs"] }];
const TS_JEST = ["ts-jest", { tsconfig: { isolatedModules: true, esModuleInterop: true, target: "es2022" } }];
const TEST_MILLIS = 60_000;
// Only a runner that hangs gets this far. Its test then fails with what it printed.
const RUN_MILLIS = 180_000;

/** A user's project, with a copy of the built package in its node_modules. It is removed after the test. */
export class Project {
  /** The paths at which the decoy was called. It is the endpoint of every client that Hotpart does not redirect. */
  decoyRequests = [];

  static async create(t, runner, options, config = {}) {
    const project = new Project(t, runner);
    const decoy = createServer((request, response) => {
      project.decoyRequests.push(request.url);
      response.writeHead(418).end();
    });
    await once(decoy.listen(0, "127.0.0.1"), "listening");
    t.after(() => decoy.close());
    project.decoy = `http://127.0.0.1:${decoy.address().port}`;
    project.configure(options, config);
    return project;
  }

  constructor(t, runner) {
    this.t = t;
    this.runner = runner;
    mkdirSync(join(runner.home, "target"), { recursive: true });
    this.folder = mkdtempSync(join(runner.home, "target", "my (é) project "));
    t.after(() => rmSync(this.folder, { recursive: true, maxRetries: 5 }));
    cpSync(join(TESTS, "project"), this.folder, { recursive: true });
    for (const part of ["package.json", "dist"]) {
      cpSync(join(TESTS, "..", part), join(this.folder, "node_modules/hotpart", part), { recursive: true });
    }
    this.write("package.json", "{}");
  }

  configure(options, config) {
    const json = JSON.stringify;
    if (this.runner.tool === "vitest") {
      const test = { globals: true, testTimeout: TEST_MILLIS, hookTimeout: TEST_MILLIS, maxWorkers: 2, ...config };
      this.write(
        "vitest.config.mts",
        `import { hotpart } from "hotpart/vitest/config";
        export default { plugins: [hotpart(${json(options)})], test: ${json(test)} };`,
      );
    } else {
      const transform = { "\\.ts$": this.runner.home === OLDER ? TS_JEST : BABEL };
      const jest = {
        transform,
        testTimeout: TEST_MILLIS,
        watchman: false,
        cacheDirectory: "node_modules/.jest",
        ...config,
      };
      this.write(
        "jest.config.js",
        `module.exports = require("hotpart/jest/config").withHotpart(${json(options)}, ${json(jest)});`,
      );
    }
  }

  write(file, text) {
    writeFileSync(join(this.folder, file), text);
  }

  read(file) {
    return readFileSync(join(this.folder, file), "utf8");
  }

  remove(...files) {
    for (const file of files) {
      rmSync(join(this.folder, file), { recursive: true });
    }
  }

  /** Starts the runner, after the words of `under` if there are any. */
  start(args, { env = {}, under = [] } = {}) {
    const { tool, home } = this.runner;
    const program = join(packageFolder(home, tool), tool === "vitest" ? "vitest.mjs" : "bin/jest.js");
    // With a pipe each, output and errors could be read in another order than they were written.
    const child = spawn("/bin/sh", ["-c", 'exec "$@" 2>&1', "sh", process.execPath, ...under, program, ...args], {
      cwd: this.folder,
      timeout: RUN_MILLIS,
      killSignal: "SIGKILL",
      env: {
        PATH: process.env.PATH,
        JAVA_HOME: process.env.JAVA_HOME,
        HOTPART_HOME,
        NODE_NO_WARNINGS: "1",
        DECOY: this.decoy,
        AWS_ENDPOINT_URL: this.decoy,
        AWS_ACCESS_KEY_ID: "dummy",
        AWS_SECRET_ACCESS_KEY: "dummy",
        AWS_CONFIG_FILE: "absent",
        AWS_SHARED_CREDENTIALS_FILE: "absent",
        AWS_EC2_METADATA_DISABLED: "true",
        ...env,
      },
    });
    this.t.after(() => child.kill("SIGKILL"));
    return new Running(child);
  }

  /** Runs the tests once, and gives each one's result by its title. */
  async run(args = [], settings = {}) {
    const own = this.runner.tool === "vitest" ? ["run", "--reporter=default", "--reporter=json"] : ["--json"];
    const running = this.start([...own, "--outputFile=results.json", ...args], settings);
    const status = await running.ended;
    return { status, output: running.output, tests: () => testsOf(JSON.parse(this.read("results.json"))) };
  }
}

class Running {
  #raw = "";
  #listeners = [];

  constructor(child) {
    this.child = child;
    child.stdout.setEncoding("utf8").on("data", (chunk) => {
      this.#raw += chunk;
      this.#listeners = this.#listeners.filter((isDone) => !isDone());
    });
    this.ended = once(child, "close").then(([status]) => status);
  }

  get output() {
    return stripVTControlCharacters(this.#raw);
  }

  /** Waits for the pattern, and then gives and forgets all that was printed. */
  async printed(pattern) {
    await new Promise((resolve, reject) => {
      const isDone = () => pattern.test(this.output) && (resolve() ?? true);
      if (!isDone()) {
        this.#listeners.push(isDone);
        this.ended.then(() => reject(new Error(`It ended without printing ${pattern}:\n${this.output}`)));
      }
    });
    const { output } = this;
    this.#raw = "";
    return output;
  }
}

function packageFolder(home, name) {
  return dirname(createRequire(join(home, "package.json")).resolve(`${name}/package.json`));
}

function testsOf({ testResults }) {
  return testResults
    .flatMap((file) => file.assertionResults)
    .map(({ title, status, failureMessages }) => ({ title, status, message: (failureMessages ?? []).join("\n") }));
}
