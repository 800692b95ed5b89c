import { join } from "node:path";
import type { Reporter, TestProject, Vitest, VitestPluginContext } from "vitest/node" with {
  "resolution-mode": "import",
};
import { HotpartError } from "../error.js";
import { checkOptions, type Options } from "../options.js";
import { sourcesOf } from "../run/load.js";
import { type Run, startRun } from "../run/run.js";
import { redirectGlobalSetup } from "../worker/global-setup.js";
import { announceClient, receiveInlinedClients } from "./inlined-sdk.js";
import { provideSession } from "./provided.js";

export type { Options };

/** The Vitest plugin. It gives each test of the project a DynamoDB of its own. */
export function hotpart(options: Options = {}): { name: string } {
  const plugin = {
    name: "hotpart",
    // The same configuration may build the application.
    apply: "serve",
    transform: announceClient,
    async configureVitest({ project, vitest }: VitestPluginContext): Promise<void> {
      checkOptions(options);
      if (vitest.mode === "benchmark") {
        return;
      }
      const { config } = project;
      requireSupported(config);
      config.runner = join(__dirname, "runner.mjs");
      for (const { path } of sourcesOf(options, config.root)) {
        const pattern = path.replaceAll("\\", "/").replace(/[()[\]{}*?!+@|]/g, "\\$&");
        vitest.config.forceRerunTriggers.push(pattern, `${pattern}/*`);
      }
      const runs = new Runs(vitest, project, options);
      // Listing tests imports the application too, and tells no reporter.
      const { session } = await runs.prepare();
      if ([config.globalSetup].flat().length > 0) {
        // Vitest imports all of these files before it calls the first.
        redirectGlobalSetup(session);
        receiveInlinedClients();
        config.globalSetup = [join(__dirname, "global-setup.mjs"), config.globalSetup].flat();
      }
      vitest.config.reporters.push(runs);
      vitest.onClose(() => runs.close());
    },
  };
  return plugin;
}

function requireSupported({ pool, browser, runner }: TestProject["config"]): void {
  if (browser.enabled || pool === "vmThreads" || pool === "vmForks") {
    throw new HotpartError(
      `Hotpart works in Vitest's forks and threads pools, not in ${browser.enabled ? "a browser" : pool}.`,
    );
  }
  if (runner) {
    throw new HotpartError(`Hotpart needs Vitest's "runner" option for itself, but it is set to ${runner}.`);
  }
}

/** Gives each run a server. It is a reporter because only those hear of each run's start and end. */
class Runs implements Reporter {
  private prepared: Run | undefined;
  /** Oldest first, since a run can start before a cancelled one has ended. One that has none of our files is absent. */
  private readonly started: (Run | Error | undefined)[] = [];

  constructor(
    private readonly vitest: Vitest,
    private readonly project: TestProject,
    private readonly options: Options,
  ) {}

  async prepare(): Promise<Run> {
    provideSession(this.project, undefined);
    this.prepared = await startRun(this.options, this.project.config.root);
    provideSession(this.project, this.prepared.session);
    return this.prepared;
  }

  async onTestRunStart(specifications: readonly { readonly project: TestProject }[]): Promise<void> {
    const isOurs = specifications.some(({ project }) => project === this.project);
    // In watch mode, a template that is half edited must not end the session.
    this.started.push(isOurs ? (this.prepared ?? (await this.prepare().catch((error: Error) => error))) : undefined);
    if (!isOurs) {
      await this.prepared?.abandon();
    }
    this.prepared = undefined;
  }

  async onTestRunEnd(): Promise<void> {
    const run = this.started.shift();
    const { logger } = this.vitest;
    if (run instanceof Error) {
      logger.error(`\nThe tests were skipped. ${run.message}\n`);
    }
    // Standard output may be carrying another reporter's JSON.
    const status = run instanceof Error ? 2 : await run?.finish((text) => logger.error(text));
    if (status) {
      process.exitCode ||= status;
    }
  }

  async close(): Promise<void> {
    for (const run of [this.prepared, ...this.started]) {
      if (!(run instanceof Error)) {
        await run?.abandon();
      }
    }
  }
}
