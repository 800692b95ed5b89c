import { readFileSync } from "node:fs";
import { PutCommand } from "@aws-sdk/lib-dynamodb";
import { documents, TableName } from "../app/shop";

export const isVitest = "vi" in globalThis;

/** Such as `app/shop.ts:27`, for the line that is marked with `@name`. */
export function lineOf(file: string, name: string) {
  return `${file}:${
    readFileSync(file, "utf8")
      .split("\n")
      .findIndex((line) => line.includes(` @${name}`)) + 1
  }`;
}

export async function putThroughHelper(pk: string, sk: string) {
  await documents.send(new PutCommand({ TableName, Item: { pk, sk } })); // @helper
}

/** Each caller waits until all of them have arrived. */
export function meetingOf(count: number) {
  const waiting: (() => void)[] = [];
  return () =>
    new Promise<void>((resolve) => {
      if (waiting.push(resolve) === count) {
        for (const release of waiting) release();
      }
    });
}
