import { execFileSync } from "node:child_process";
import { hotpart, ScriptedFault } from "hotpart";
import { create, get, list, put, putAllCarelessly, putOnce, putOnceKnowingly, scan } from "../app/shop";
import { isVitest, lineOf } from "../support/helpers";

const timers = isVitest ? vi : jest;

afterEach(() => {
  timers.useRealTimers();
});

test("measure adds up the cost, and its assertions name the lines", async () => {
  const usage = await hotpart.measure(async () => {
    await put("ada", { sk: "1" });
    return (await get("ada", "1")).Item;
  });

  expect(usage).toMatchObject({ calls: 2, readUnits: 1, writeUnits: 1, operations: { PutItem: 1, GetItem: 1 } });
  expect(usage.result).toEqual({ pk: "ada", sk: "1" });
  usage.assertReadUnitsAtMost(1).assertWriteUnitsAtMost(1).assertCallsAtMost(2).assertNoScan();
  expect(() => usage.assertReadUnitsAtMost(0.5)).toThrow("Expected at most 0.5 read units, but found 1");
  expect(() => usage.assertWriteUnitsAtMost(0)).toThrow(lineOf("app/shop.ts", "put"));
  expect(() => usage.assertCallsAtMost(1)).toThrow("Expected at most 1 calls, but found 2");
  const scanning = await hotpart.measure(scan);
  expect(() => scanning.assertNoScan()).toThrow(/Expected no Scan, but found:\s+Scan shop-test/);
});

test("a scripted fault strikes the calls that it matches", async () => {
  await hotpart.script(ScriptedFault.throttle().on("GetItem").table("shop-test").key({ pk: "ada" }).nth(2).times(2));
  const attempts = async (pk: string) => (await get(pk, "1")).$metadata.attempts;
  expect([await attempts("ada"), await attempts("bob"), await attempts("ada")]).toEqual([1, 1, 3]);

  await hotpart.script(ScriptedFault.lostReply());
  await expect(create("ada", "1")).rejects.toMatchObject({ name: "ConditionalCheckFailedException" });
  await expect(hotpart.script(ScriptedFault.error("Nonsense"))).rejects.toThrow(/Nonsense/);
});

test("a test may use up the client's retries", async () => {
  await hotpart.script(ScriptedFault.error("InternalServerError").always());
  await Promise.allSettled(Array.from({ length: 50 }, () => get("ada", "1")));
  await expect(get("ada", "1")).rejects.toMatchObject({ name: "InternalServerError" });
});

test("and the next test has them again", async () => {
  await hotpart.script(ScriptedFault.error("InternalServerError").times(2));
  expect((await get("ada", "1")).$metadata.attempts).toBe(3);
});

test("hazards, the seed and failOn can be a test's own", async () => {
  await hotpart.configure({ seed: 11, failOn: "never" });
  await hotpart.inject("partial-batches");
  await putAllCarelessly("ada", ["1", "2"]);

  expect(hotpart.seed).toBe(11);
  expect((await hotpart.report()).strikes).toMatchObject([{ hazard: "partial-batches", file: "app/shop.ts" }]);
  await expect(hotpart.assertNoFindings()).rejects.toThrow(/dropped-unprocessed/);
});

test("mistakes are refused in plain words", async () => {
  await expect(hotpart.configure({ clock: "slow" })).rejects.toThrow(`"clock" must be "real" or "manual", not 'slow'`);
  await expect(hotpart.inject("gremlins")).rejects.toThrow(/gremlins/);
  await expect(hotpart.advanceClock({ hour: 1 })).rejects.toThrow(/A duration is/);
});

test("a child process reaches the test's sandbox", async () => {
  const script = `
    const { DynamoDB } = require("@aws-sdk/client-dynamodb");
    new DynamoDB().putItem({ TableName: "shop-test", Item: { pk: { S: "ada" }, sk: { S: "child" } } });`;
  execFileSync(process.execPath, ["--no-warnings", "-e", script], { env: { ...process.env, ...hotpart.environment } });
  expect(await list("ada")).toEqual(["child"]);
}, 30_000);

describe("with a block's own clock", () => {
  const start = Date.parse("2020-01-01T00:00:00Z");

  beforeAll(() => hotpart.configure({ clock: "manual", now: new Date(start), shareClock: true }));

  test("Date moves with the sandbox, and items expire", async () => {
    await put("ada", { sk: "basket", expiresAt: Date.now() / 1000 + 3600 });
    await hotpart.advanceClock({ hours: 1, minutes: 30 });

    expect(hotpart.now()).toStrictEqual(new Date("2020-01-01T01:30:00Z"));
    expect(new Date().toISOString()).toBe("2020-01-01T01:30:00.000Z");
    expect(await list("ada")).toEqual([]);
  });

  test("the SDK does not take an error for clock skew", async () => {
    await create("ada", "1");
    await expect(create("ada", "1")).rejects.toMatchObject({ $metadata: { attempts: 1 } });
  });

  test("under fake timers, the SDK still retries, Date moves and no timer fires", async () => {
    timers.useFakeTimers();
    const fakeSetTimeout = setTimeout;
    const fired = timers.fn();
    setTimeout(fired, 1);
    await hotpart.script(ScriptedFault.throttle().times(2));

    expect((await get("ada", "1")).$metadata.attempts).toBe(3);
    await hotpart.advanceClock({ days: 1 });
    expect(Date.now()).toBe(start + 86_400_000);
    expect(fired).not.toHaveBeenCalled();
    expect(setTimeout).toBe(fakeSetTimeout);
  });
});

test("outside that block, Date is real again", () => {
  expect(new Date().getFullYear()).toBeGreaterThan(2020);
});

test("in production mode the SDK's real pause passes under fake timers", async () => {
  await hotpart.configure({ mode: "production" });
  timers.useFakeTimers();
  await hotpart.script(ScriptedFault.error("InternalServerError"));
  expect((await get("ada", "1")).$metadata.attempts).toBe(2);
});

test("a comment silences its line and no other, and the fixture silences the test", async () => {
  await putOnceKnowingly("ada", "1");
  expect((await hotpart.report()).suppressed).toMatchObject([{ reason: "One till places every order." }]);
  await hotpart.assertNoFindings("warning");

  await Promise.all([
    // The call and the await are on different lines.
    putOnce("ada", "2"),
  ]);
  await expect(hotpart.assertNoFindings("warning")).rejects.toThrow("check-then-put");
  await hotpart.suppress("check-then-put", "This test has one caller.");
  await hotpart.assertNoFindings("warning");
});

test("calls that the test makes happen in turn are no sequence", async () => {
  await get("ada", "1");
  await put("ada", { sk: "1" });
  expect((await hotpart.report()).findings).toEqual([]);
});
