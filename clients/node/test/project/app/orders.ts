import { Entity } from "electrodb";
import { documents, TableName } from "./shop";

export interface Order {
  customer: string;
  id: string;
}

const orders = new Entity(
  {
    model: { entity: "order", version: "1", service: "shop" },
    attributes: { customer: { type: "string", required: true }, id: { type: "string", required: true } },
    indexes: { byCustomer: { pk: { field: "pk", composite: ["customer"] }, sk: { field: "sk", composite: ["id"] } } },
  },
  { client: documents, table: TableName },
);

export function ordersOf(customer: string, count: number): Order[] {
  return Array.from({ length: count }, (_, id) => ({ customer, id: `${id}` }));
}

export async function importAwaited(all: Order[]) {
  await orders.put(all).go(); // @importAwaited
}

export function importReturned(all: Order[]) {
  return orders.put(all).go(); // @importReturned
}

export function listReturned(customer: string) {
  const query = orders.query.byCustomer({ customer });
  return query.go({ pages: "all", params: { Limit: 2, ConsistentRead: true } }); // @listReturned
}

export { orders };
