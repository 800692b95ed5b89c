// Programs that look like a mistake and are not.
import { docs, epochSeconds } from "./aws";

export async function saveDraft(id: string) {
  await docs.put({ TableName: "Drafts", Item: { id, kind: "draft" } });
}

export async function publishArticle(slug: string, author: string) {
  await docs.put({ TableName: "Articles", Item: { slug, author, title: slug, body: "Lorem ipsum. ".repeat(300) } });
}

export async function titlesBy(author: string) {
  const { Items = [] } = await docs.query({
    TableName: "Articles",
    IndexName: "ByAuthor",
    KeyConditionExpression: "author = :author",
    ExpressionAttributeValues: { ":author": author },
    ProjectionExpression: "title",
    Limit: 10,
  });
  return Items.map((article) => article.title);
}

export async function registerVehicle(vin: string, plate: string, keeper: string, policy: string) {
  await docs.put({ TableName: "Vehicles", Item: { vin, plate, keeper, policy } });
}

export async function assertLeaseHeld(shard: string, worker: string) {
  const ConditionCheck = {
    TableName: "Leases",
    Key: { shard },
    ConditionExpression: "holder = :worker",
    ExpressionAttributeValues: { ":worker": worker },
  };
  await docs.transactWrite({ TransactItems: [{ ConditionCheck }] });
}

/** Only trial workspaces expire. */
export async function createWorkspace(name: string, isTrial: boolean) {
  const expiry = isTrial ? { ttl: epochSeconds() + 14 * 86400 } : {};
  await docs.put({ TableName: "Workspaces", Item: { name, createdAt: epochSeconds(), ...expiry } });
}
