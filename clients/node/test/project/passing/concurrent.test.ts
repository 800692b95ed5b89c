import { hotpart } from "hotpart";
import { startServer } from "../app/server";
import { list, put } from "../app/shop";
import { meetingOf } from "../support/helpers";

let server: Awaited<ReturnType<typeof startServer>>;
const haveWritten = meetingOf(2);
const haveAsked = meetingOf(2);

beforeAll(async () => {
  server = await startServer();
});

afterAll(() => server.stop());

test.concurrent.each([2001, 2002])("the test in %d has its own items and date", async (year) => {
  await hotpart.configure({ now: `${year}-06-01T00:00:00Z`, shareClock: true });
  await put("ada", { sk: `${year}` });
  await haveWritten();
  const [keys, answer] = [await list("ada"), await server.ask("ada")];
  await haveAsked();

  expect(keys).toEqual([`${year}`]);
  expect(new Date().getFullYear()).toBe(year);
  expect(answer).toMatch(/cannot tell whether this call belongs to (?=.*2001)(?=.*2002)/);
});
