import { DynamoDBClient } from "@aws-sdk/client-dynamodb";
import {
  BatchWriteCommand,
  DynamoDBDocumentClient,
  GetCommand,
  PutCommand,
  paginateQuery,
  ScanCommand,
} from "@aws-sdk/lib-dynamodb";

// Types take up lines here and none once compiled, so a line that is not source-mapped comes out wrong.
export interface Item {
  sk: string;
  expiresAt?: number;
}

export const TableName = process.env.SHOP_TABLE;

export const documents = DynamoDBDocumentClient.from(
  new DynamoDBClient({
    endpoint: process.env.DECOY,
    region: "eu-west-1",
    credentials: { accessKeyId: "own", secretAccessKey: "own" },
  }),
);

export async function put(pk: string, item: Item) {
  await documents.send(new PutCommand({ TableName, Item: { pk, ...item } })); // @put
}

export function get(pk: string, sk: string) {
  return documents.send(new GetCommand({ TableName, Key: { pk, sk }, ConsistentRead: true })); // @get
}

export function create(pk: string, sk: string) {
  return documents.send(
    new PutCommand({ TableName, Item: { pk, sk }, ConditionExpression: "attribute_not_exists(pk)" }),
  );
}

export function queryOf(pk: string) {
  return {
    TableName,
    KeyConditionExpression: "pk = :pk",
    ExpressionAttributeValues: { ":pk": pk },
    ConsistentRead: true,
  };
}

export async function list(pk: string) {
  const keys: string[] = [];
  const pages = paginateQuery({ client: documents, pageSize: 2 }, queryOf(pk));
  for await (const page of pages) /* @list */ keys.push(...(page.Items ?? []).map((item) => item.sk));
  return keys;
}

export function pagesOf(pk: string) {
  return paginateQuery({ client: documents }, queryOf(pk));
}

export function scan() {
  return documents.send(new ScanCommand({ TableName }));
}

export function putAllCarelessly(pk: string, keys: string[]) {
  const RequestItems = { [`${TableName}`]: keys.map((sk) => ({ PutRequest: { Item: { pk, sk } } })) };
  return documents.send(new BatchWriteCommand({ RequestItems }));
}

export async function putOnce(pk: string, sk: string) {
  if (!(await get(pk, sk)).Item) await put(pk, { sk });
}

export async function putOnceKnowingly(pk: string, sk: string) {
  if ((await get(pk, sk)).Item) return;
  // hotpart-suppress check-then-put: One till places every order.
  await documents.send(new PutCommand({ TableName, Item: { pk, sk } }));
}
