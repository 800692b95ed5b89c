import { writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  CreateTableCommand,
  type KeySchemaElement,
  type Projection,
  UpdateTimeToLiveCommand,
} from "@aws-sdk/client-dynamodb";
import { DynamoDBDocument } from "@aws-sdk/lib-dynamodb";
import { hotpart } from "hotpart";
import { test } from "vitest";

/** Runs a test with each version as its program. */
export function twins<Program>(
  kind: string,
  name: string,
  [careless, careful]: [Program, Program],
  body: (program: Program) => Promise<void>,
) {
  labelled(kind, name, true, () => body(careless));
  labelled(kind, name, false, () => body(careful));
}

/** Runs the test of a program that has no careless version. */
export function innocent(kind: string, name: string, body: () => Promise<void>) {
  labelled(kind, name, false, body);
}

function labelled(kind: string, name: string, careless: boolean, body: () => Promise<void>) {
  const title = `${name} (${careless ? "careless" : "careful"})`;
  test(title, async () => {
    await body();
    const result = { folder: "node", name, kind, careless, report: await hotpart.report() };
    writeFileSync(join(`${process.env.CORPUS_REPORTS}`, `node-${title}.json`), JSON.stringify(result));
  });
}

export const range = (length: number) => Array.from({ length }, (_, n) => n);

/** Each index's keys, and the attributes that it includes if it does not project all. */
type Indexes = Record<string, [keys: string, included?: string[]]>;

interface Extras {
  items?: object[];
  gsis?: Indexes;
  lsis?: Indexes;
  ttl?: string;
}

/** Creates and fills a table, and gives the test's own view of it. Keys are written as "customer placedAt:N". */
export async function create(TableName: string, keys: string, { items = [], gsis, lsis, ttl }: Extras = {}) {
  const types = new Map<string, "S" | "N">();
  const schema = (text: string) =>
    text.split(" ").map((key, at): KeySchemaElement => {
      const AttributeName = key.replace(/:N$/, "");
      types.set(AttributeName, key === AttributeName ? "S" : "N");
      return { AttributeName, KeyType: at === 0 ? "HASH" : "RANGE" };
    });
  const define = (indexes?: Indexes) =>
    indexes &&
    Object.entries(indexes).map(([IndexName, [text, included]]) => ({
      IndexName,
      KeySchema: schema(text),
      Projection: projection(included),
    }));
  await hotpart.client.send(
    new CreateTableCommand({
      TableName,
      BillingMode: "PAY_PER_REQUEST",
      KeySchema: schema(keys),
      GlobalSecondaryIndexes: define(gsis),
      LocalSecondaryIndexes: define(lsis),
      AttributeDefinitions: [...types].map(([AttributeName, AttributeType]) => ({ AttributeName, AttributeType })),
    }),
  );
  if (ttl) {
    const TimeToLiveSpecification = { Enabled: true, AttributeName: ttl };
    await hotpart.client.send(new UpdateTimeToLiveCommand({ TableName, TimeToLiveSpecification }));
  }
  const docs = DynamoDBDocument.from(hotpart.client);
  for (const Item of items) await docs.put({ TableName, Item });
  return { docs, items: async (IndexName?: string) => (await docs.scan({ TableName, IndexName })).Items ?? [] };
}

function projection(included?: string[]): Projection {
  if (!included) return { ProjectionType: "ALL" };
  return included.length > 0
    ? { ProjectionType: "INCLUDE", NonKeyAttributes: included }
    : { ProjectionType: "KEYS_ONLY" };
}
