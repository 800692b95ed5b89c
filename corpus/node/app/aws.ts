// The applications' clients, and the helpers that their careful versions share.
import { setTimeout } from "node:timers/promises";
import { DynamoDBClient } from "@aws-sdk/client-dynamodb";
import {
  type BatchWriteCommandInput,
  DynamoDBDocument,
  paginateQuery,
  type QueryCommandInput,
} from "@aws-sdk/lib-dynamodb";

export const client = new DynamoDBClient({});
export const docs = DynamoDBDocument.from(new DynamoDBClient({}));

export type Writes = NonNullable<BatchWriteCommandInput["RequestItems"]>;

export const epochSeconds = () => Math.floor(Date.now() / 1000);

/** Pauses before a retry, for longer each time, and throws after too many. */
export async function backOff(attempt: number) {
  if (attempt > 5) throw new Error("DynamoDB is too busy");
  await setTimeout(Math.random() * 5 * 2 ** attempt);
}

export function ignoreFailedCondition(error: Error) {
  if (error.name !== "ConditionalCheckFailedException") throw error;
}

export async function writeAll(RequestItems: Writes, attempt = 0): Promise<void> {
  const { UnprocessedItems = {} } = await docs.batchWrite({ RequestItems });
  if (Object.keys(UnprocessedItems).length === 0) return;
  await backOff(attempt);
  await writeAll(UnprocessedItems, attempt + 1);
}

export async function getAll(
  table: string,
  Keys: Record<string, unknown>[],
  attempt = 0,
): Promise<Record<string, unknown>[]> {
  const { Responses, UnprocessedKeys } = await docs.batchGet({ RequestItems: { [table]: { Keys } } });
  const found = Responses?.[table] ?? [];
  const left = UnprocessedKeys?.[table]?.Keys;
  if (!left) return found;
  await backOff(attempt);
  return [...found, ...(await getAll(table, left, attempt + 1))];
}

export async function queryAll(input: QueryCommandInput) {
  const items = [];
  for await (const page of paginateQuery({ client: docs }, input)) items.push(...(page.Items ?? []));
  return items;
}
