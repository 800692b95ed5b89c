import { paginateQuery, QueryCommand, type QueryCommandInput } from "@aws-sdk/client-dynamodb";
import { Entity } from "electrodb";
import { client } from "./aws";

const unread = (user: string): QueryCommandInput => ({
  TableName: "Notifications",
  KeyConditionExpression: "UserId = :user",
  FilterExpression: "attribute_not_exists(ReadAt)",
  ExpressionAttributeValues: { ":user": { S: user } },
  Select: "COUNT",
});

export async function unreadCount(user: string) {
  const { Count = 0 } = await client.send(new QueryCommand(unread(user))); // mistake
  return Count;
}

export async function unreadCountPaging(user: string) {
  let count = 0;
  for await (const { Count = 0 } of paginateQuery({ client }, unread(user))) count += Count;
  return count;
}

export const Guest = new Entity(
  {
    model: { service: "weddings", entity: "guest", version: "1" },
    attributes: { wedding: { type: "string", required: true }, name: { type: "string", required: true } },
    indexes: { invited: { pk: { field: "pk", composite: ["wedding"] }, sk: { field: "sk", composite: ["name"] } } },
  },
  { client, table: "weddings" },
);

export async function guestList(wedding: string) {
  const { data } = await Guest.query.invited({ wedding }).go(); // mistake
  return data.map((guest) => guest.name);
}

export async function guestListPaging(wedding: string) {
  const { data } = await Guest.query.invited({ wedding }).go({ pages: "all" });
  return data.map((guest) => guest.name);
}
