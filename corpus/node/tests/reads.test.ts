import { hotpart } from "hotpart";
import { expect } from "vitest";
import * as describing from "../app/describe-per-request";
import { Nurse, pagersOn, pagersOnBatched, Shift, wishlist, wishlistBatched } from "../app/get-per-result";
import { diary, diaryProjected, largestFiles, largestFilesProjected } from "../app/lsi-fetch";
import { getComments, getCommentsByKey } from "../app/scan-on-hot-path";
import { builds, paddedBuilds } from "../app/unpadded-sort-key";
import { create, range, twins } from "./support";

twins("scan-on-hot-path", "blog comments", [getComments, getCommentsByKey], async (read) => {
  const posts = ["hello", "travel", "bread"];
  const items = posts.flatMap((post) => [
    { PK: `POST#${post}`, SK: "BODY", text: post },
    { PK: `POST#${post}`, SK: "COMMENT#ada", text: `I like ${post}` },
  ]);
  await create("blog", "PK SK", { items });
  for (const post of posts) expect(await read(post)).toEqual([`I like ${post}`]);
});

twins("get-per-result", "wishlist", [wishlist, wishlistBatched], async (read) => {
  const titles = ["atlas", "bike", "camera", "drum", "easel", "flute", "globe", "harp"];
  await create("Products", "id", { items: titles.map((title) => ({ id: `p-${title}`, title })) });
  const items = titles.map((title) => ({ shopper: "ada", productId: `p-${title}` }));
  await create("Wishlists", "shopper productId", { items });
  expect(await read("ada")).toEqual(titles);
});

twins("get-per-result", "ward pagers", [pagersOn, pagersOnBatched], async (read) => {
  await create("hospital", "pk sk");
  const ids = ["ada", "bo", "cy", "di", "ed"];
  await hotpart.direct(async () => {
    await Nurse.put(ids.map((nurseId, pager) => ({ nurseId, pager }))).go();
    await Shift.put(ids.map((nurseId) => ({ ward: "east", nurseId }))).go();
  });
  expect(await read("east")).toEqual(range(5));
});

twins("unpadded-sort-key", "recent builds", [builds, paddedBuilds], async (history) => {
  await create("ci-builds", "repo entry");
  for (const n of range(8)) await history.record("acme/site", 96 + n);
  expect(await history.recent("acme/site")).toContain(99);
});

twins("lsi-fetch", "largest files", [largestFiles, largestFilesProjected], async (read) => {
  const items = [..."abcde"].map((name, n) => ({ Folder: "tax", FileName: name, ByteCount: n, MimeType: "text/csv" }));
  await create("DriveFiles", "Folder FileName", { items, lsis: { BySize: ["Folder ByteCount:N", []] } });
  expect(await read("tax")).toEqual(["e", "d", "c"]);
});

const keysOnly = { read: diary, included: [] as string[] | undefined };
const projectingAll = { read: diaryProjected, included: undefined };

twins("lsi-fetch", "dentist's diary", [keysOnly, projectingAll], async ({ read, included }) => {
  const items = [..."abcd"].map((id, n) => ({ dentist: "lee", id, startsAt: `2026-03-0${n + 1}`, patient: id + id }));
  await create("appointments", "dentist id", { items, lsis: { "by-start": ["dentist startsAt", included] } });
  expect(await read("lee", "2026-03-02")).toEqual(["bb", "cc", "dd"]);
});

const { NoteRepository, CheckedOnceNoteRepository, clickHandler, clickHandlerWaitingOnce } = describing;

twins("describe-per-request", "notes", [NoteRepository, CheckedOnceNoteRepository], async (Repository) => {
  await create("notes", "id");
  const notes = new Repository();
  for (const id of ["milk", "rent", "gym"]) {
    await notes.save(id, `Remember the ${id}`);
    expect(await notes.find(id)).toBe(`Remember the ${id}`);
  }
});

twins("describe-per-request", "click stream", [clickHandler, clickHandlerWaitingOnce], async (start) => {
  const clicks = await create("ClickStream", "clickId");
  const handle = await start();
  for (const n of range(10)) await handle(`click-${n}`);
  expect(await clicks.items()).toHaveLength(10);
});
