import { GetItemCommand, PutItemCommand } from "@aws-sdk/client-dynamodb";
import { client, ignoreFailedCondition } from "./aws";

const TableName = "processed-webhooks";

export async function handleWebhook(id: string, fulfil: () => void) {
  const { Item } = await client.send(new GetItemCommand({ TableName, Key: { eventId: { S: id } } }));
  if (Item) return;
  await client.send(new PutItemCommand({ TableName, Item: { eventId: { S: id } } })); // mistake
  fulfil();
}

export async function handleWebhookOnce(id: string, fulfil: () => void) {
  const ConditionExpression = "attribute_not_exists(eventId)";
  const claim = new PutItemCommand({ TableName, Item: { eventId: { S: id } }, ConditionExpression });
  await client.send(claim).then(fulfil, ignoreFailedCondition);
}
