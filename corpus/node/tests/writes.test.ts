import { hotpart } from "hotpart";
import { expect, vi } from "vitest";
import { handleWebhook, handleWebhookOnce } from "../app/check-then-put";
import { enter, enterCountingByClub, fileBug, fileBugWithRandomId } from "../app/global-counter";
import { dispatch, dispatchByCourier } from "../app/low-cardinality-key";
import { addToBasket, addToBasketInPlace } from "../app/read-modify-write";
import { holdRoom, holdRoomInSeconds } from "../app/ttl-never-expires";
import { countHit, countHitWithTtl, invite, inviteWithTtl } from "../app/ttl-wrong-attribute";
import { assign, assignIfPresent, removeTask, Task } from "../app/update-leaves-stub";
import { create, range, twins } from "./support";

twins("read-modify-write", "basket", [addToBasket, addToBasketInPlace], async (add) => {
  const items = [{ PK: "USER#ada", SK: "BASKET", quantities: { tea: 1 } }];
  const baskets = await create("baskets", "PK SK", { items });
  await add("ada", "jam", 1);
  await add("ada", "tea", 2);
  expect((await baskets.items())[0]?.quantities).toEqual({ tea: 3, jam: 1 });
});

twins("check-then-put", "webhook delivery", [handleWebhook, handleWebhookOnce], async (handle) => {
  await create("processed-webhooks", "eventId");
  const fulfil = vi.fn();
  await handle("evt_9f2", fulfil);
  await handle("evt_9f2", fulfil);
  expect(fulfil).toHaveBeenCalledOnce();
});

twins("update-leaves-stub", "task assignment", [assign, assignIfPresent], async (give) => {
  const kanban = await create("kanban", "pk sk");
  const tasks = ["logo", "copy"].map((taskId) => ({ board: "site", taskId, title: `Do the ${taskId}` }));
  await hotpart.direct(() => Task.put(tasks).go());
  await removeTask("site", "logo");
  for (const { board, taskId } of tasks) await give(board, taskId, "ada");
  expect(await kanban.items()).toContainEqual(expect.objectContaining({ title: "Do the copy", assignee: "ada" }));
});

twins("low-cardinality-key", "courier dispatch", [dispatch, dispatchByCourier], async (send) => {
  const deliveries = await create("dispatch", "pk sk", { gsis: { gsi1: ["gsi1pk gsi1sk"] } });
  for (const n of range(60)) await send(`d${1000 + n}`, `courier${10 + (n % 20)}`);
  expect(await deliveries.items("gsi1")).toHaveLength(60);
});

twins("global-counter", "bug ids", [fileBug, fileBugWithRandomId], async (file) => {
  await create("Sequences", "Name");
  const bugs = await create("BugReports", "Id");
  for (const n of range(8)) await file(`Crash on page ${n}`);
  expect(await bugs.items()).toHaveLength(8);
});

twins("global-counter", "race entries", [enter, enterCountingByClub], async (register) => {
  const race = await create("fun-run", "PK SK");
  for (const n of range(20)) await register(`r${100 + n}`, `club${n % 7}`);
  expect((await race.items()).reduce((sum, item) => sum + (item.entrants ?? 0), 0)).toBe(20);
});

twins("ttl-wrong-attribute", "invitations", [invite, inviteWithTtl], async (send) => {
  const invitations = await create("Invitations", "email", { ttl: "ttl" });
  for (const n of range(10)) await send(`guest${n}@example.com`);
  expect(await invitations.items()).toHaveLength(10);
});

twins("ttl-wrong-attribute", "rate limit", [countHit, countHitWithTtl], async (hit) => {
  const limits = await create("rate_limits", "address", { ttl: "expires_at" });
  for (const n of range(6)) await hit(`192.0.2.${n % 3}`);
  expect((await limits.items()).map((limit) => limit.hits)).toEqual([2, 2, 2]);
});

twins("ttl-never-expires", "room hold", [holdRoom, holdRoomInSeconds], async (hold) => {
  const holds = await create("RoomHolds", "room", { ttl: "releaseAt" });
  await hold("garden suite");
  expect((await holds.items())[0]?.releaseAt).toBeGreaterThan(hotpart.now().getTime() / 1000);
});
