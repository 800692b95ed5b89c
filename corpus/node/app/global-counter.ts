import { randomUUID } from "node:crypto";
import { PutItemCommand, UpdateItemCommand } from "@aws-sdk/client-dynamodb";
import { client, docs } from "./aws";

const nextId = () =>
  new UpdateItemCommand({
    TableName: "Sequences",
    Key: { Name: { S: "bugs" } },
    UpdateExpression: "ADD LastId :one",
    ExpressionAttributeValues: { ":one": { N: "1" } },
    ReturnValues: "UPDATED_NEW",
  });

const bug = (id: string, title: string) =>
  new PutItemCommand({ TableName: "BugReports", Item: { Id: { S: id }, Title: { S: title } } });

export async function fileBug(title: string) {
  const { Attributes } = await client.send(nextId()); // mistake
  await client.send(bug(`BUG-${Attributes?.LastId?.N}`, title));
}

export async function fileBugWithRandomId(title: string) {
  await client.send(bug(`BUG-${randomUUID()}`, title));
}

const registration = (runner: string, counter: string) => [
  {
    Put: {
      TableName: "fun-run",
      Item: { PK: `RUNNER#${runner}`, SK: "ENTRY" },
      ConditionExpression: "attribute_not_exists(PK)",
    },
  },
  {
    Update: {
      TableName: "fun-run",
      Key: { PK: counter, SK: "STATS" },
      UpdateExpression: "ADD entrants :one",
      ExpressionAttributeValues: { ":one": 1 },
    },
  },
];

export async function enter(runner: string, _club: string) {
  await docs.transactWrite({ TransactItems: registration(runner, "GLOBAL") }); // mistake
}

export async function enterCountingByClub(runner: string, club: string) {
  await docs.transactWrite({ TransactItems: registration(runner, `CLUB#${club}`) });
}
