import { type Session, setVariables } from "../session.js";
import { assign } from "./destination.js";
import { guardNetwork } from "./network.js";
import { watchNodeModules } from "./node-modules.js";

/** Redirects the runner's main process, for the user's own global set-up. */
export function redirectGlobalSetup(session: Session): void {
  setVariables(session);
  assign({ session, realm: globalThis, isGlobalSetup: true });
  guardNetwork(globalThis);
  watchNodeModules();
}
