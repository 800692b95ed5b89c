import { hotpart } from "hotpart";
import { startServer } from "../app/server";
import { list, put } from "../app/shop";
import { isVitest } from "../support/helpers";

let server: Awaited<ReturnType<typeof startServer>>;

beforeAll(async () => {
  await put("ada", { sk: "file" });
  server = await startServer();
});

afterAll(async () => {
  server.stop();
  expect(await list("ada")).toEqual(["file"]);
});

test.each(["one", "two"])("test %s starts from the file's set-up", async (sk) => {
  await put("ada", { sk });
  expect(await list("ada")).toEqual(["file", sk]);
  expect(await server.ask("ada")).toBe(`file,${sk}`);
});

test("what the global set-up wrote is there", async () => {
  expect(await list("global")).toEqual(["set-up"]);
});

describe("a block with set-up", () => {
  beforeAll(() => put("ada", { sk: "block" }));

  describe("and one inside it", () => {
    beforeEach(() => put("ada", { sk: "each" }));
    afterEach(async () => expect(await list("ada")).toEqual(["block", "each", "file"]));

    test("adds to the file's", async () => {
      expect(await server.ask("ada")).toBe("block,each,file");
    });
  });
});

test("a block's set-up ends with it", async () => {
  expect(await list("ada")).toEqual(["file"]);
});

describe("what a test leaves running", () => {
  let release: () => void;
  let late: Promise<void>;
  let lasting: typeof server;

  test("the careless test", async () => {
    late = new Promise<void>((resolve) => {
      release = resolve;
    }).then(() => put("ada", { sk: "late" }));
    lasting = await startServer();
    expect(await lasting.ask("ada")).toBe("file");
  });

  test("is refused, unless it is a server with a new request", async () => {
    release();
    await expect(late).rejects.toThrow(/the careless test/);
    await put("ada", { sk: "next" });
    expect(await lasting.ask("ada")).toBe("file,next");
    lasting.stop();
  });
});

describe("a retried test", () => {
  const seen: string[][] = [];

  async function passAtThirdAttempt() {
    await put("retried", { sk: `${seen.length}` });
    seen.push(await list("retried"));
    expect(seen).toEqual([["0"], ["1"], ["2"]]);
  }

  if (isVitest) {
    test("starts afresh", { retry: 2 }, passAtThirdAttempt);
  } else {
    jest.retryTimes(2);
    test("starts afresh", passAtThirdAttempt);
  }
});

test("the templates' names and variables are given, but replace none of the user's", () => {
  expect(hotpart.tables).toStrictEqual({ Shop: "shop-test" });
  expect(hotpart.functions.Api).toStrictEqual({ SHOP_TABLE: "shop-test", ALREADY_SET: "shop-test" });
  expect(process.env.ALREADY_SET).toBe("by the user");
});
