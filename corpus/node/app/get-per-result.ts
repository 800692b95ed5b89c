import { Entity } from "electrodb";
import { client, docs, getAll, queryAll } from "./aws";

const wishesOf = (shopper: string) =>
  queryAll({
    TableName: "Wishlists",
    KeyConditionExpression: "shopper = :shopper",
    ExpressionAttributeValues: { ":shopper": shopper },
  });

export async function wishlist(shopper: string) {
  const keys = (await wishesOf(shopper)).map(({ productId }) => ({ id: productId }));
  const replies = await Promise.all(keys.map((Key) => docs.get({ TableName: "Products", Key }))); // mistake
  return replies.map(({ Item }) => Item?.title).sort();
}

export async function wishlistBatched(shopper: string) {
  const keys = (await wishesOf(shopper)).map(({ productId }) => ({ id: productId }));
  return (await getAll("Products", keys)).map((product) => product.title).sort();
}

export const Shift = new Entity(
  {
    model: { service: "hospital", entity: "shift", version: "1" },
    attributes: { ward: { type: "string", required: true }, nurseId: { type: "string", required: true } },
    indexes: { onWard: { pk: { field: "pk", composite: ["ward"] }, sk: { field: "sk", composite: ["nurseId"] } } },
  },
  { client, table: "hospital" },
);

export const Nurse = new Entity(
  {
    model: { service: "hospital", entity: "nurse", version: "1" },
    attributes: { nurseId: { type: "string", required: true }, pager: { type: "number", required: true } },
    indexes: { nurse: { pk: { field: "pk", composite: ["nurseId"] }, sk: { field: "sk", composite: [] } } },
  },
  { client, table: "hospital" },
);

export async function pagersOn(ward: string) {
  const shifts = await Shift.query.onWard({ ward }).go({ pages: "all" });
  const pagers = [];
  for (const { nurseId } of shifts.data) {
    const nurse = await Nurse.get({ nurseId }).go(); // mistake
    pagers.push(nurse.data?.pager);
  }
  return pagers;
}

export async function pagersOnBatched(ward: string) {
  const shifts = await Shift.query.onWard({ ward }).go({ pages: "all" });
  const nurses = await Nurse.get(shifts.data.map(({ nurseId }) => ({ nurseId }))).go({ preserveBatchOrder: true });
  if (nurses.unprocessed.length > 0) throw new Error("DynamoDB is too busy");
  return nurses.data.map((nurse) => nurse?.pager);
}
