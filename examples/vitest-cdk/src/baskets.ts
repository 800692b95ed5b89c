import { DynamoDBClient } from "@aws-sdk/client-dynamodb";
import { Entity } from "electrodb";

const HOLD_SECONDS = 3600;

const lines = new Entity(
  {
    model: { entity: "line", version: "1", service: "shop" },
    attributes: {
      customer: { type: "string", required: true },
      product: { type: "string", required: true },
      expiresAt: { type: "number", required: true },
    },
    indexes: {
      basket: { pk: { field: "pk", composite: ["customer"] }, sk: { field: "sk", composite: ["product"] } },
    },
  },
  { client: new DynamoDBClient(), table: process.env.BASKETS_TABLE },
);

export async function hold(customer: string, products: string[]): Promise<void> {
  const expiresAt = nowInSeconds() + HOLD_SECONDS;
  let remaining = products;
  // ElectroDB does not send unprocessed items again. Without this loop, Hotpart fails the test.
  for (let attempt = 0; remaining.length > 0; attempt++) {
    if (attempt > 0) {
      await new Promise((resolve) => setTimeout(resolve, Math.min(2 ** attempt, 200)));
    }
    const { unprocessed } = await lines.put(remaining.map((product) => ({ customer, product, expiresAt }))).go();
    remaining = unprocessed.map(({ product }) => product);
  }
}

export async function basket(customer: string): Promise<string[]> {
  const { data } = await lines.query.basket({ customer }).go({ pages: "all", consistent: true });
  // DynamoDB can take days to delete an expired item.
  return data.filter(({ expiresAt }) => expiresAt > nowInSeconds()).map(({ product }) => product);
}

function nowInSeconds(): number {
  return Math.floor(Date.now() / 1000);
}
