import type { Options } from "../options.js";
import type { Session } from "../session.js";

/** Jest rejects options that it does not know, so Hotpart's travel as JSON in `testEnvironmentOptions`. */
export const CARRIED = "hotpart";

/** The variable in which the main process leaves a `Started` for its workers. */
export const STARTED = "HOTPART_JEST_RUN";

/** Hotpart's options, and those of the user's that its own have displaced. */
export interface Carried {
  readonly options: Options;
  readonly preset: string | null | undefined;
  readonly globalSetup: string | null | undefined;
  readonly globalTeardown: string | null | undefined;
}

export interface Started {
  readonly session: Session;
  readonly identity: string;
}

/** The parts of Jest's resolved project configuration that are used. */
export interface ProjectConfig {
  readonly rootDir: string;
  /** The path of jest-runner, from which Jest's other packages can be found. */
  readonly runner: string;
  readonly testEnvironmentOptions: Readonly<Record<string, unknown>>;
}

export function carriedBy(project: ProjectConfig): Carried {
  return JSON.parse(String(project.testEnvironmentOptions[CARRIED]));
}

/** Jest runs a global set-up file once however many projects name it, so they can share it only if this is equal. */
export function identityOf(project: ProjectConfig): string {
  const { options, globalSetup, globalTeardown } = carriedBy(project);
  return JSON.stringify([options, globalSetup, globalTeardown, options.load && project.rootDir]);
}
