import { hotpart } from "hotpart/vitest/config";

export default {
  plugins: [
    hotpart({
      clock: "manual",
      now: "2026-03-02T09:00:00Z",
      shareClock: true,
      seed: 1,
      failOn: "never",
      output: process.env.CORPUS_RUN_REPORT,
    }),
  ],
  test: { maxWorkers: 1, testTimeout: 30_000 },
};
