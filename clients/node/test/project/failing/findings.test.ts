import { hotpart } from "hotpart";
import { importReturned, ordersOf } from "../app/orders";
import { list, put } from "../app/shop";

test("drops a write", async () => {
  await hotpart.inject("partial-batches");
  await importReturned(ordersOf("ada", 30));
});

test("is innocent", async () => {
  expect(await list("ada")).toEqual([]);
});

test("fails by itself", async () => {
  await hotpart.inject("partial-batches");
  const { unprocessed } = await importReturned(ordersOf("ada", 3));
  expect(unprocessed).toEqual([]);
});

describe("a block whose set-up is wrong", () => {
  beforeAll(() => put("ada", { sk: "basket", expiresAt: Date.now() }));

  test("has a test that passes", async () => {
    expect(await list("ada")).toEqual(["basket"]);
  });
});
