import { DynamoDBClient, PutItemCommand } from "@aws-sdk/client-dynamodb";

export default async function setup() {
  const Item = { pk: { S: "global" }, sk: { S: "set-up" } };
  await new DynamoDBClient().send(new PutItemCommand({ TableName: process.env.SHOP_TABLE, Item }));
}
