import * as vitest from "vitest";

// Vitest 4.1 moved these into its main module, and 5 dropped their old homes.
async function fromOlderVitest(): Promise<Pick<typeof vitest.TestRunner, "getTestFn" | "getSuiteHooks">> {
  const { getFn, getHooks } = await import("vitest/suite");
  return { getTestFn: getFn, getSuiteHooks: getHooks };
}

const current: Partial<typeof vitest> = vitest;

export const TestRunner = current.TestRunner ?? (await import("vitest/runners")).VitestTestRunner;
export const { getTestFn, getSuiteHooks } = current.TestRunner ?? (await fromOlderVitest());
export const { aroundEach } = current;
