import assert from "node:assert/strict";
import { test } from "node:test";
import { Project, VITEST } from "./support/project.mjs";

const WORKERS = 4;
// CROWD=1000 makes it a longer trial.
const TESTS = Number(process.env.CROWD ?? 200);
const TESTS_EACH = TESTS / WORKERS;

test(`${TESTS} tests on four workers see none of each other's items, time or faults`, async (t) => {
  const options = { load: "template.yaml", clock: "manual", now: "2025-01-01T00:00:00Z" };
  const project = await Project.create(t, VITEST, options, { maxWorkers: WORKERS });
  project.remove("passing", "failing");
  for (let worker = 0; worker < WORKERS; worker++) {
    project.write(
      `${worker}.test.ts`,
      `import { defineTests } from "./support/crowd"; defineTests(${worker * TESTS_EACH}, ${TESTS_EACH});`,
    );
  }
  const { status, output } = await project.run();
  assert.match(output, new RegExp(`Tests +${TESTS} passed \\(${TESTS}\\)`));
  assert.equal(status, 0, output);
});
