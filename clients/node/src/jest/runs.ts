import { type Run, startRun } from "../run/run.js";
import { redirectGlobalSetup } from "../worker/global-setup.js";
import { carriedBy, identityOf, type ProjectConfig, STARTED, type Started } from "./carried.js";
import { runUserHook } from "./user-hooks.js";

// Jest calls these around each run, in watch mode too.

let run: Run | undefined;

export async function globalSetup(globalConfig: object, project: ProjectConfig): Promise<void> {
  // If the last run of a watch session broke off, it had no tear-down.
  await run?.abandon();
  run = await startRun(carriedBy(project).options, project.rootDir);
  const started: Started = { session: run.session, identity: identityOf(project) };
  process.env[STARTED] = JSON.stringify(started);
  redirectGlobalSetup(run.session);
  await runUserHook("globalSetup", globalConfig, project);
}

export async function globalTeardown(
  globalConfig: { watch: boolean; watchAll: boolean },
  project: ProjectConfig,
): Promise<void> {
  if (!run) {
    return;
  }
  try {
    // Test files that ran in this process have redirected it to their sandboxes.
    redirectGlobalSetup(run.session);
    await runUserHook("globalTeardown", globalConfig, project);
  } finally {
    const status = await run.finish((text) => process.stderr.write(text));
    if (status !== 0 && !globalConfig.watch && !globalConfig.watchAll) {
      // With --forceExit, Jest would overwrite a status that was set now.
      process.once("exit", () => {
        process.exitCode ||= status;
      });
    }
  }
}
