import { docs, type Writes, writeAll } from "./aws";

export interface Change {
  readonly granted: boolean;
  readonly doors: string[];
}

const badgeWrites = (badge: string, { granted, doors }: Change): Writes => ({
  DoorAccess: doors.map((door) =>
    granted ? { PutRequest: { Item: { badge, door } } } : { DeleteRequest: { Key: { badge, door } } },
  ),
});

export async function syncBadge(badge: string, changes: Change[]) {
  const queue = changes.map((change) => badgeWrites(badge, change));
  for (let next = queue.shift(); next; next = queue.shift()) {
    const { UnprocessedItems } = await docs.batchWrite({ RequestItems: next }); // mistake
    if (UnprocessedItems?.DoorAccess) queue.push(UnprocessedItems);
  }
}

export async function syncBadgeInOrder(badge: string, changes: Change[]) {
  for (const change of changes) await writeAll(badgeWrites(badge, change));
}

const queued = (ids: string[]): Writes => ({
  sms_outbox: ids.map((id) => ({ PutRequest: { Item: { id, phase: "queued" } } })),
});

const markSent = (id: string) =>
  docs.update({
    TableName: "sms_outbox",
    Key: { id },
    UpdateExpression: "SET phase = :sent",
    ExpressionAttributeValues: { ":sent": "sent" },
  });

export async function broadcast(ids: string[]) {
  let { UnprocessedItems: left } = await docs.batchWrite({ RequestItems: queued(ids) });
  for (const id of ids) await markSent(id);
  while (left?.sms_outbox) {
    left = (await docs.batchWrite({ RequestItems: left })).UnprocessedItems; // mistake
  }
}

export async function broadcastInOrder(ids: string[]) {
  await writeAll(queued(ids));
  for (const id of ids) await markSent(id);
}
