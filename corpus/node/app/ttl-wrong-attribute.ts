import { UpdateItemCommand } from "@aws-sdk/client-dynamodb";
import { client, docs, epochSeconds } from "./aws";

const WEEK = 7 * 24 * 3600;

export async function invite(email: string) {
  await docs.put({ TableName: "Invitations", Item: { email, validUntil: epochSeconds() + WEEK } }); // mistake
}

export async function inviteWithTtl(email: string) {
  const validUntil = epochSeconds() + WEEK;
  await docs.put({ TableName: "Invitations", Item: { email, validUntil, ttl: validUntil } });
}

const hit = (address: string, expiry: string) =>
  new UpdateItemCommand({
    TableName: "rate_limits",
    Key: { address: { S: address } },
    UpdateExpression: "ADD hits :one SET #expiry = if_not_exists(#expiry, :end)",
    ExpressionAttributeNames: { "#expiry": expiry },
    ExpressionAttributeValues: { ":one": { N: "1" }, ":end": { N: String(epochSeconds() + 60) } },
  });

export async function countHit(address: string) {
  await client.send(hit(address, "expiresAt")); // mistake
}

export async function countHitWithTtl(address: string) {
  await client.send(hit(address, "expires_at"));
}
