#!/usr/bin/env node
import { spawn } from "node:child_process";
import { constants } from "node:os";
import { hotpartCommand } from "./launcher.js";

const BAD_USAGE = 2;
const FORWARDED = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;

function fail(error: Error): never {
  console.error(`hotpart: ${error.message}`);
  process.exit(BAD_USAGE);
}

function run(): void {
  const { file, args, env } = hotpartCommand(process.argv.slice(2));
  for (const signal of FORWARDED) {
    // Windows gives Ctrl+C to Java too, and there kill() would leave it no time to stop cleanly.
    process.on(signal, () => process.platform === "win32" || java.kill(signal));
  }
  const java = spawn(file, args, { env, stdio: "inherit" })
    .on("error", fail)
    .on("exit", (status, signal) => process.exit(signal ? 128 + constants.signals[signal] : status));
}

try {
  run();
} catch (error) {
  fail(error as Error);
}
