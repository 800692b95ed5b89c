import { expect } from "vitest";
import * as app from "../app/innocent";
import { create, innocent, range } from "./support";

innocent("scan-on-hot-path", "clean-up scans", async () => {
  const { docs, items } = await create("Drafts", "id");
  const drafts = { TableName: "Drafts", FilterExpression: "kind = :k", ExpressionAttributeValues: { ":k": "draft" } };
  for (const round of range(6)) {
    for (const n of range(11)) await app.saveDraft(`draft-${round}-${n}`);
    const { Items = [] } = await docs.scan(drafts);
    expect(Items).toHaveLength(11);
    await docs.batchWrite({ RequestItems: { Drafts: Items.map(({ id }) => ({ DeleteRequest: { Key: { id } } })) } });
  }
  expect(await items()).toEqual([]);
});

innocent("over-projection", "a single read", async () => {
  await create("Articles", "slug", { gsis: { ByAuthor: ["author"] } });
  for (const author of ["ada", "bo", "cy"]) await app.publishArticle(`about-${author}`, author);
  expect(await app.titlesBy("bo")).toEqual(["about-bo"]);
});

innocent("write-amplification", "three keys-only indexes", async () => {
  const vehicles = await create("Vehicles", "vin", {
    gsis: { ByPlate: ["plate", []], ByKeeper: ["keeper", []], ByPolicy: ["policy", []] },
  });
  for (const n of range(60)) await app.registerVehicle(`VIN${n}`, `AB${n}CDE`, `keeper-${n}`, `POL${n}`);
  expect(await vehicles.items("ByPlate")).toHaveLength(60);
});

innocent("needless-transaction", "a lone condition check", async () => {
  await create("Leases", "shard", { items: [{ shard: "north", holder: "w1" }] });
  await app.assertLeaseHeld("north", "w1");
  await expect(app.assertLeaseHeld("north", "w2")).rejects.toThrow("ConditionalCheckFailed");
});

innocent("ttl-wrong-attribute", "a creation time", async () => {
  const workspaces = await create("Workspaces", "name", { ttl: "ttl" });
  for (const n of range(8)) await app.createWorkspace(`paid-${n}`, false);
  expect(await workspaces.items()).toHaveLength(8);
});
