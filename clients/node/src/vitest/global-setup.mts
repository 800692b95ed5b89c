import type { TestProject } from "vitest/node";
import { redirectGlobalSetup } from "../worker/global-setup.js";
import { providedSession } from "./provided.js";

/** Runs before the user's own global set-up, because each project has a server of its own. */
export default function setup(project: TestProject): void {
  const session = providedSession((key) => project.getProvidedContext()[key]);
  if (session) {
    redirectGlobalSetup(session);
  }
}
