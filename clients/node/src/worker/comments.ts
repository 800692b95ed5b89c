import { readFileSync } from "node:fs";
import type { Place } from "./call-site.js";

const COMMENT = /\/\/\s*hotpart-suppress\s+(.*)/;

const linesByFile = new Map<string, readonly string[]>();

/** What follows `hotpart-suppress` on that line, or in a comment that stands just above it. */
export function suppressionAt({ file, line }: Place): string | undefined {
  const lines = linesOf(file);
  for (let index = line - 1; index === line - 1 || lines[index]?.trimStart().startsWith("//"); index--) {
    const text = COMMENT.exec(lines[index] ?? "")?.[1];
    if (text) {
      return text.trim();
    }
  }
  return undefined;
}

/** In watch mode a worker may outlive an edit. */
export function forgetComments(): void {
  linesByFile.clear();
}

function linesOf(file: string): readonly string[] {
  let lines = linesByFile.get(file);
  if (!lines) {
    try {
      lines = readFileSync(file, "utf8").split("\n");
    } catch {
      // A source map may name a file that was not shipped.
      lines = [];
    }
    linesByFile.set(file, lines);
  }
  return lines;
}
