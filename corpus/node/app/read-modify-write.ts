import { docs } from "./aws";

const basket = (user: string) => ({ TableName: "baskets", Key: { PK: `USER#${user}`, SK: "BASKET" } });

export async function addToBasket(user: string, sku: string, quantity: number) {
  const { Item } = await docs.get(basket(user));
  const update = {
    ...basket(user),
    UpdateExpression: "SET quantities = :next",
    ExpressionAttributeValues: { ":next": { ...Item?.quantities, [sku]: (Item?.quantities[sku] ?? 0) + quantity } },
  };
  await docs.update(update); // mistake
}

export async function addToBasketInPlace(user: string, sku: string, quantity: number) {
  await docs.update({
    ...basket(user),
    UpdateExpression: "SET quantities.#sku = if_not_exists(quantities.#sku, :zero) + :quantity",
    ExpressionAttributeNames: { "#sku": sku },
    ExpressionAttributeValues: { ":zero": 0, ":quantity": quantity },
  });
}
