import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { HotpartError } from "../error.js";
import { listOf, type Options } from "../options.js";
import { call } from "../routes.js";
import type { TemplateEnvironment, Variables } from "../session.js";

interface Source {
  /** `TABLE=`, or nothing. */
  readonly prefix: string;
  readonly path: string;
}

/** The paths are absolute, because the server of `check` may run in another folder. */
export function sourcesOf(options: Options, root: string): Source[] {
  return listOf(options.load).map((source) => {
    const prefix = existsSync(resolve(root, source)) ? "" : (/^[\w.-]+=/.exec(source)?.[0] ?? "");
    return { prefix, path: resolve(root, source.slice(prefix.length)) };
  });
}

/** Loads the files into the server's own tables, from which every sandbox starts. */
export async function load(
  endpoint: string,
  token: string | undefined,
  options: Options,
  root: string,
): Promise<TemplateEnvironment> {
  const files = sourcesOf(options, root).map(({ prefix, path }) => prefix + path);
  const { parameters, tableNames } = options;
  if (files.length === 0 && (parameters || tableNames)) {
    throw new HotpartError(
      `Hotpart's options "parameters" and "tableNames" apply to the files of "load", which has none.`,
    );
  }
  if (files.length > 0 && !token) {
    throw new HotpartError("HOTPART_ENDPOINT is set without HOTPART_TOKEN, so Hotpart cannot load files there.");
  }
  const reply: TemplateEnvironment & { readonly notes?: readonly string[] } =
    files.length === 0
      ? await call(endpoint, "GET", "environment")
      : await call(endpoint, "POST", "load", { token, files, parameters, tableNames });
  for (const note of reply.notes ?? []) {
    process.stderr.write(`hotpart: ${note}\n`);
  }
  return { tables: reply.tables, functions: reply.functions, variables: chosenVariables(reply, options) };
}

function chosenVariables({ variables, functions }: TemplateEnvironment, { environment = true }: Options): Variables {
  if (typeof environment === "boolean") {
    return environment ? variables : {};
  }
  const own = Object.hasOwn(functions, environment) ? functions[environment] : undefined;
  if (!own) {
    const known = Object.keys(functions).join(", ") || "none";
    throw new HotpartError(
      `Hotpart's option "environment" names the function "${environment}", but the templates have ${known}.`,
    );
  }
  return own;
}
