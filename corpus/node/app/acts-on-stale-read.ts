import { GetItemCommand, PutItemCommand, UpdateItemCommand } from "@aws-sdk/client-dynamodb";
import { client, docs, queryAll } from "./aws";

const subscriber = (id: string) => ({ TableName: "Subscribers", Key: { Id: { S: id } } });

const move = (id: string, address: string) =>
  new UpdateItemCommand({
    ...subscriber(id),
    UpdateExpression: "SET Address = :address",
    ExpressionAttributeValues: { ":address": { S: address } },
  });

const label = (id: string, address = "") =>
  new PutItemCommand({ TableName: "MailingLabels", Item: { Id: { S: id }, Text: { S: address } } });

export async function changeAddress(id: string, address: string) {
  await client.send(move(id, address));
  const { Item } = await client.send(new GetItemCommand(subscriber(id))); // mistake
  await client.send(label(id, Item?.Address?.S));
}

export async function changeAddressConsistently(id: string, address: string) {
  await client.send(move(id, address));
  const { Item } = await client.send(new GetItemCommand({ ...subscriber(id), ConsistentRead: true }));
  await client.send(label(id, Item?.Address?.S));
}

const playersOf = (lobby: string) => ({
  TableName: "game-lobbies",
  IndexName: "byLobby",
  KeyConditionExpression: "lobby = :lobby",
  ExpressionAttributeValues: { ":lobby": lobby },
});

const startMatch = (lobby: string, players: string[]) =>
  docs.put({ TableName: "game-matches", Item: { lobby, players }, ConditionExpression: "attribute_not_exists(lobby)" });

export async function joinAndStart(lobby: string, player: string) {
  await docs.put({ TableName: "game-lobbies", Item: { player, lobby } });
  const { Items = [] } = await docs.query(playersOf(lobby)); // mistake
  const players = Items.map((item) => item.player);
  await startMatch(lobby, players);
}

export async function joinAndStartWithJoiner(lobby: string, player: string) {
  const waiting = await queryAll(playersOf(lobby));
  await docs.put({ TableName: "game-lobbies", Item: { player, lobby } });
  await startMatch(lobby, [...waiting.map((item) => item.player), player]);
}
