import { join } from "node:path";
import { HotpartError } from "../error.js";
import { checkOptions, type Options } from "../options.js";
import { CARRIED, type Carried } from "./carried.js";

export type { Options };

interface JestConfig {
  readonly projects?: unknown;
  readonly runtime?: unknown;
  readonly preset?: string | null | undefined;
  readonly globalSetup?: string | null | undefined;
  readonly globalTeardown?: string | null | undefined;
  readonly testEnvironmentOptions?: object | undefined;
}

/** Adds Hotpart to a Jest configuration, so that each test has a DynamoDB of its own. */
export function withHotpart<Config extends object>(options: Options = {}, config: Config = {} as Config): Config {
  checkOptions(options);
  const { projects, runtime, preset, globalSetup, globalTeardown, testEnvironmentOptions }: JestConfig = config;
  if (projects) {
    throw new HotpartError(
      'Use withHotpart on each of the "projects" that needs DynamoDB, not on the configuration that lists them.',
    );
  }
  if (runtime) {
    throw new HotpartError(`Hotpart needs Jest's "runtime" option for itself, but it is set to ${runtime}.`);
  }
  const carried: Carried = { options, preset, globalSetup, globalTeardown };
  return {
    ...config,
    runtime: join(__dirname, "runtime.js"),
    globalSetup: join(__dirname, "global-setup.js"),
    globalTeardown: join(__dirname, "global-teardown.js"),
    testEnvironmentOptions: { ...testEnvironmentOptions, [CARRIED]: JSON.stringify(carried) },
  };
}
