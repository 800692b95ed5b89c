import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { HotpartError } from "../error.js";
import { carriedBy, type ProjectConfig } from "./carried.js";

type HookName = "globalSetup" | "globalTeardown";

interface Transformer {
  requireAndTranspileModule(path: string, use: (hook: unknown) => Promise<void>): Promise<unknown>;
}

/** Runs the hook that the user's configuration or its preset named before Hotpart's took its place. */
export async function runUserHook(name: HookName, globalConfig: object, project: ProjectConfig): Promise<void> {
  const path = pathOf(name, project);
  if (path) {
    const transformer: Transformer = await createRequire(project.runner)("@jest/transform").createScriptTransformer(
      project,
    );
    await transformer.requireAndTranspileModule(path, async (hook) => {
      if (typeof hook !== "function") {
        throw new HotpartError(`The ${name} file ${path} must export a function.`);
      }
      await hook(globalConfig, project);
    });
  }
}

function pathOf(name: HookName, project: ProjectConfig): string | undefined {
  const { [name]: own, preset } = carriedBy(project);
  const fromRoot = createRequire(join(project.rootDir, "package.json"));
  const find = (...candidates: string[]) =>
    candidates.flatMap((candidate) => {
      try {
        return fromRoot.resolve(candidate.replace("<rootDir>", project.rootDir));
      } catch {
        return [];
      }
    })[0];
  const presetFile = preset && find(`${preset}/jest-preset`, `${preset}/jest-preset.cjs`, preset);
  const given: string | null | undefined = own === undefined && presetFile ? fromRoot(presetFile)[name] : own;
  if (!given) {
    return undefined;
  }
  const path = resolve(project.rootDir, given.replace("<rootDir>", "."));
  const found = find(given, path, `${path}.ts`);
  if (!found) {
    throw new HotpartError(`The ${name} file ${given} was not found.`);
  }
  return found;
}
