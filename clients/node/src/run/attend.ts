import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { HotpartError } from "../error.js";
import { hotpartCommand } from "../launcher.js";

/** How a run ended: what to print, and the exit status. */
export interface Outcome {
  readonly text: string;
  readonly status: number;
}

const LISTENING = /^Hotpart is listening on (\S+).*\r?\n/m;
// Containers often have no locale, and Java then cannot open a path that is not ASCII.
const LOCALE = process.platform === "linux" ? { LC_ALL: "C.UTF-8" } : {};
const MOST_LAST_WORDS = 4000;

/** A `hotpart attend` process. It ends when its standard input closes, so it cannot outlive this one. */
export class Attend {
  readonly token = randomUUID();
  /** Resolves once it listens. */
  readonly endpoint: Promise<string>;
  /** Resolves once it has ended, with its status or the signal that ended it. */
  readonly ended: Promise<number | string>;
  private readonly child: ChildProcessWithoutNullStreams;
  private stdout = "";
  private stderr = "";

  constructor(flags: readonly string[], folder: string) {
    const { file, args, env } = command(flags);
    this.child = spawn(file, args, {
      cwd: folder,
      env: { ...env, ...LOCALE, HOTPART_TOKEN: this.token },
      windowsHide: true,
    });
    // Closing the input of a process that has died is no second failure.
    this.child.stdin.on("error", () => {});
    this.child.on("error", (error) => {
      this.stderr += error.message;
    });
    this.child.stderr.setEncoding("utf8").on("data", (chunk) => {
      this.stderr += chunk;
    });
    this.ended = new Promise((resolve) => this.child.on("close", (status, signal) => resolve(signal ?? status ?? 2)));
    this.endpoint = new Promise((resolve, reject) => {
      this.child.stdout.setEncoding("utf8").on("data", (chunk) => {
        this.stdout += chunk;
        const url = LISTENING.exec(this.stdout)?.[1];
        if (url) {
          resolve(url);
        }
      });
      this.ended.then((end) => reject(new HotpartError(`Hotpart could not start. ${this.lastWords() || how(end)}`)));
    });
  }

  /** Asks for the report. */
  async finish(): Promise<Outcome> {
    const wasRunning = this.child.exitCode === null && this.child.signalCode === null;
    this.child.stdin.end();
    const end = await this.ended;
    if (wasRunning && typeof end === "number" && end <= 2) {
      const text = this.stderr + this.stdout.replace(LISTENING, "");
      // The server names the flag of its own command, which Vitest refuses and Jest takes for something else.
      return { text: text.replace("with --seed ", "with HOTPART_SEED="), status: end };
    }
    const death = "Hotpart's server died, so the remaining tests were skipped and there is no report.";
    return { text: `${death} ${how(end)}\n${this.lastWords()}`, status: 2 };
  }

  /** Ends it with no report, so that a run which never began overwrites no output file. */
  async abandon(): Promise<void> {
    this.child.kill("SIGKILL");
    await this.ended;
  }

  private lastWords(): string {
    return (this.stderr || this.stdout.replace(LISTENING, ""))
      .replace(/^hotpart: /, "")
      .trim()
      .slice(-MOST_LAST_WORDS);
  }
}

function command(flags: readonly string[]): ReturnType<typeof hotpartCommand> {
  try {
    return hotpartCommand(["attend", ...flags]);
  } catch (error) {
    throw new HotpartError((error as Error).message);
  }
}

function how(end: number | string): string {
  return typeof end === "number" ? `It ended with status ${end}.` : `It was ended by ${end}.`;
}
