import { hotpart } from "hotpart/jest";
import { list, put } from "../app/shop";

beforeEach((done) => {
  put("ada", { sk: "hook" }).then(done, done);
});

test("a test can take done", (done) => {
  list("ada")
    .then((keys) => expect(keys).toEqual(["hook"]))
    .then(done, done);
});

test("the SDK is redirected when it is loaded again", async () => {
  jest.resetModules();
  const { DynamoDB } = require("@aws-sdk/client-dynamodb");
  expect((await new DynamoDB().listTables({})).TableNames).toEqual([hotpart.tables.Shop]);
});
