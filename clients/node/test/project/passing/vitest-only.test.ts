import { hotpart, ScriptedFault } from "hotpart/vitest";
import * as vitest from "vitest";
import { list, put } from "../app/shop";
import { meetingOf } from "../support/helpers";

await put("ada", { sk: "import" });

let repeat = 0;
test("a repeated test starts afresh", { repeats: 2 }, async () => {
  await put("ada", { sk: `${++repeat}` });
  expect(await list("ada")).toEqual([`${repeat}`, "import"]);
});

test("a test can skip itself", ({ skip }) => skip());

describe.concurrent("concurrent tests' hooks", () => {
  const haveWritten = meetingOf(2);

  beforeEach(async ({ task }) => {
    await hotpart.script(ScriptedFault.error("AccessDeniedException").on("PutItem"));
    await put("ada", { sk: task.name });
    await haveWritten();
  });

  test.each(["one", "two"])("%s", async (name) => {
    expect(await list("ada")).toEqual(["import", name]);
  });
});

describe.runIf(vitest.aroundEach)("aroundEach", () => {
  vitest.aroundEach?.(async (run, { task }) => {
    await put("ada", { sk: task.name });
    await run();
    expect(await list("ada")).toEqual(["import", task.name]);
  });

  test.each(["one", "two"])("%s", async (name) => {
    expect(await list("ada")).toContain(name);
  });
});
