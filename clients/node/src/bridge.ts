import type { Settings } from "./options.js";
import type { Session } from "./session.js";
import type { Scope } from "./worker/scope.js";

/** Jest loads the fixture again for each file, apart from the worker's code, so the two meet on the global object. */
export const BRIDGE = Symbol.for("hotpart.bridge");

/** What the fixture needs of the worker. */
export interface Bridge {
  readonly session: Session;
  scope(): Scope;
  configure(settings: Settings): Promise<void>;
  shareClock(scope: Scope): void;
  markAsTestsOwn(client: { readonly config: object }): void;
}
