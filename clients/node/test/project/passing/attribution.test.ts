import { DynamoDBDocumentClient, GetCommand, PutCommand } from "@aws-sdk/lib-dynamodb";
import { hotpart, ScriptedFault } from "hotpart";
import { importAwaited, importReturned, listReturned, orders, ordersOf } from "../app/orders";
import { documents, get, list, pagesOf, put, TableName } from "../app/shop";
import { lineOf, putThroughHelper } from "../support/helpers";

const THIS_FILE = "passing/attribution.test.ts";

/** The number of the application's calls from each line. The test's own are in no access pattern. */
async function callsByLine() {
  const calls: Record<string, number> = {};
  for (const { file, line, count } of (await hotpart.report()).patterns.flatMap(({ sources }) => sources)) {
    calls[`${file}:${line}`] = (calls[`${file}:${line}`] ?? 0) + count;
  }
  return calls;
}

describe("the application's line is found", () => {
  test("through the document client, awaited or returned", async () => {
    await put("ada", { sk: "1" });
    await get("ada", "1");
    expect(await callsByLine()).toEqual({ [lineOf("app/shop.ts", "put")]: 1, [lineOf("app/shop.ts", "get")]: 1 });
  });

  test("for each of a paginator's pages", async () => {
    await hotpart.direct(() => Promise.all(["1", "2", "3", "4", "5"].map((sk) => put("ada", { sk }))));
    await list("ada");
    expect(await callsByLine()).toEqual({ [lineOf("app/shop.ts", "list")]: 3 });
  });

  test("for each of ElectroDB's batches, though they run side by side", async () => {
    await Promise.all([importReturned(ordersOf("ada", 60)), importAwaited(ordersOf("bob", 30))]);
    expect(await callsByLine()).toEqual({
      [lineOf("app/orders.ts", "importReturned")]: 3,
      [lineOf("app/orders.ts", "importAwaited")]: 2,
    });
  });

  test("for each of ElectroDB's pages", async () => {
    await hotpart.direct(() => importAwaited(ordersOf("ada", 5)));
    expect((await listReturned("ada")).data).toHaveLength(5);
    expect(await callsByLine()).toEqual({ [lineOf("app/orders.ts", "listReturned")]: 3 });
  });
});

describe("a call that may be the application's counts as such", () => {
  test("from a helper in another file", async () => {
    await putThroughHelper("ada", "1");
    expect(await callsByLine()).toEqual({ [lineOf("support/helpers.ts", "helper")]: 1 });
  });

  test("from the test file through a library", async () => {
    await orders.put({ customer: "ada", id: "1" }).go(); // @library
    expect(await callsByLine()).toEqual({ [lineOf(THIS_FILE, "library")]: 1 });
  });

  test("from a paginator that the test drives", async () => {
    await pagesOf("ada").next(); // @driven
    expect(await callsByLine()).toEqual({ [lineOf(THIS_FILE, "driven")]: 1 });
  });

  test("from the test file, while it is measured", async () => {
    const usage = await hotpart.measure(() =>
      documents.send(new PutCommand({ TableName, Item: { pk: "a", sk: "1" } })),
    );
    expect(usage.writeUnits).toBe(1);
  });
});

describe("the test's own calls meet no fault", () => {
  const failEveryCall = () => hotpart.script(ScriptedFault.error("AccessDeniedException").always());

  beforeAll(() => put("ada", { sk: "all" }));

  beforeEach(async () => {
    await failEveryCall();
    await put("ada", { sk: "each" });
  });

  afterEach(() => put("ada", { sk: "after" }));

  test("in hooks, from the test file, through its client or in direct", async () => {
    const command = new GetCommand({ TableName, Key: { pk: "ada", sk: "each" } });
    const own = DynamoDBDocumentClient.from(hotpart.client);

    expect((await documents.send(command)).Item).toBeDefined();
    expect((await orders.get({ customer: "ada", id: "1" }).go({ client: own })).data).toBeNull();
    expect(await hotpart.direct(() => list("ada"))).toEqual(["all", "each"]);
    expect(await callsByLine()).toEqual({});
    await expect(get("ada", "each")).rejects.toMatchObject({ name: "AccessDeniedException" });
  });
});
