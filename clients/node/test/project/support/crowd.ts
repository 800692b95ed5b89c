import { hotpart, ScriptedFault } from "hotpart";
import { get, list, put } from "../app/shop";

/** Defines tests that share a key, and each of which moves its clock. Every second one makes GetItem fail. */
export function defineTests(first: number, count: number) {
  test.each(Array.from({ length: count }, (_, n) => first + n))("test %d is alone", async (n) => {
    await put("ada", { sk: `${n}` });
    await hotpart.advanceClock({ minutes: n });
    if (n % 2 === 0) {
      await hotpart.script(ScriptedFault.error("AccessDeniedException").on("GetItem").always());
    }

    expect(await list("ada")).toEqual([`${n}`]);
    expect(hotpart.now().getTime()).toBe(Date.parse("2025-01-01T00:00:00Z") + n * 60_000);
    const outcome = await get("ada", `${n}`).then(
      ({ Item }) => Item?.sk,
      (error) => error.name,
    );
    expect(outcome).toBe(n % 2 === 0 ? "AccessDeniedException" : `${n}`);
  });
}
