// The assertions hold for both versions, so they overlook the harm that a hazard does to the careless one.
import { hotpart, ScriptedFault } from "hotpart";
import { expect } from "vitest";
import * as stale from "../app/acts-on-stale-read";
import { borrow, borrowRetrying, followAll, followAllRetrying } from "../app/conflict-not-retried";
import { allQuotes, quotes, revoke, revokeAll } from "../app/dropped-unprocessed";
import { broadcast, broadcastInOrder, syncBadge, syncBadgeInOrder } from "../app/retry-undoes-write";
import { Guest, guestList, guestListPaging, unreadCount, unreadCountPaging } from "../app/unfinished-pagination";
import { meterUsage, meterUsageOnce } from "../app/update-applied-twice";
import { create, range, twins } from "./support";

const CONFLICT = ScriptedFault.error("TransactionCanceledException").on("TransactWriteItems");

twins("update-applied-twice", "data metering", [meterUsage, meterUsageOnce], async (meter) => {
  const plans = await create("DataPlans", "account");
  await hotpart.script(ScriptedFault.lostReply().nth(3));
  for (const sequence of range(5)) await meter("ada", sequence, 20);
  expect((await plans.items())[0]?.usedMb).toBeGreaterThanOrEqual(100);
});

twins("conflict-not-retried", "following", [followAll, followAllRetrying], async (follow) => {
  const graph = await create("social-graph", "pk sk");
  await hotpart.script(CONFLICT.key({ pk: "cy" }));
  await follow("ada", ["bo", "cy", "di"]);
  expect(await graph.items()).toContainEqual({ pk: "di", sk: "FAN#ada" });
});

twins("conflict-not-retried", "library loan", [borrow, borrowRetrying], async (lend) => {
  await create("LibraryCopies", "copyId", { items: [{ copyId: "emma" }, { copyId: "dune" }] });
  await create("LibraryLoans", "member copyId");
  await hotpart.script(CONFLICT);
  await lend("emma", "ada");
  expect(await lend("dune", "ada")).toBe("lent");
  expect(await lend("dune", "bo")).toBe("already out");
});

twins("retry-undoes-write", "door access", [syncBadge, syncBadgeInOrder], async (sync) => {
  const access = await create("DoorAccess", "badge door");
  await hotpart.inject("partial-batches");
  const doors = ["lab", "roof", "vault"];
  await sync("b-ada", [
    { granted: true, doors },
    { granted: false, doors },
    { granted: true, doors: ["lobby"] },
  ]);
  expect(await access.items()).toContainEqual({ badge: "b-ada", door: "lobby" });
});

twins("retry-undoes-write", "text broadcast", [broadcast, broadcastInOrder], async (send) => {
  const outbox = await create("sms_outbox", "id");
  await hotpart.inject("partial-batches");
  await send(["to-ada", "to-bo", "to-cy"]);
  expect(await outbox.items()).toHaveLength(3);
});

twins("acts-on-stale-read", "new address", [stale.changeAddress, stale.changeAddressConsistently], async (change) => {
  const subscribers = await create("Subscribers", "Id", { items: [{ Id: "ada", Address: "1 Old St" }] });
  await create("MailingLabels", "Id");
  await hotpart.inject("stale-reads");
  await change("ada", "9 New Rd");
  expect(await subscribers.items()).toEqual([{ Id: "ada", Address: "9 New Rd" }]);
});

twins("acts-on-stale-read", "game lobby", [stale.joinAndStart, stale.joinAndStartWithJoiner], async (join) => {
  await create("game-lobbies", "player", { items: [{ player: "ada", lobby: "red" }], gsis: { byLobby: ["lobby"] } });
  const matches = await create("game-matches", "lobby");
  await hotpart.inject("index-lag");
  await join("red", "bo");
  expect((await matches.items())[0]?.players).toContain("ada");
});

twins("unfinished-pagination", "unread badge", [unreadCount, unreadCountPaging], async (count) => {
  await create("Notifications", "UserId SentAt:N", { items: range(14).map((SentAt) => ({ UserId: "ada", SentAt })) });
  await hotpart.inject("short-pages");
  expect(await count("ada")).toBeGreaterThan(0);
});

twins("unfinished-pagination", "guest list", [guestList, guestListPaging], async (list) => {
  await create("weddings", "pk sk");
  await hotpart.direct(() => Guest.put([..."abcdefghijkl"].map((name) => ({ wedding: "june", name }))).go());
  await hotpart.inject("short-pages");
  expect((await list("june")).slice(0, 2)).toEqual(["a", "b"]);
});

twins("dropped-unprocessed", "token revocation", [revoke, revokeAll], async (signOut) => {
  const devices = ["phone", "laptop", "tablet", "tv"];
  const tokens = await create("RefreshTokens", "token", { items: devices.map((token) => ({ token })) });
  await hotpart.inject("partial-batches");
  await signOut(devices);
  expect((await tokens.items()).length).toBeLessThan(2);
});

twins("dropped-unprocessed", "stock quotes", [quotes, allQuotes], async (read) => {
  const tickers = ["ACME", "BOLT", "CRUX"];
  await create("stock_quotes", "ticker", { items: tickers.map((ticker) => ({ ticker, bid: 12 })) });
  await hotpart.inject("partial-batches");
  expect((await read(tickers))[0]).toMatchObject({ bid: 12 });
});
