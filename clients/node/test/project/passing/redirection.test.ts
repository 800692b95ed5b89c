import http from "node:http";
import https from "node:https";
import { text } from "node:stream/consumers";
import { DynamoDB, DynamoDBClient, GetItemCommand } from "@aws-sdk/client-dynamodb";
import { DynamoDBStreams } from "@aws-sdk/client-dynamodb-streams";
import { STS } from "@aws-sdk/client-sts";
import { DynamoDBDocumentClient, GetCommand } from "@aws-sdk/lib-dynamodb";
import { mockClient } from "aws-sdk-client-mock";
import nock from "nock";
import { DynamoDB as OtherDynamoDB } from "other-dynamodb";
import { get, put, TableName } from "../app/shop";

// The decoy answers every request with status 418. The test that runs this one checks which requests it has had.
const decoy = `${process.env.DECOY}`;
const secureDecoy = decoy.replace("http:", "https:");
const Key = { pk: { S: "ada" }, sk: { S: "1" } };
const headers = {
  "X-Amz-Target": "DynamoDB_20120810.GetItem",
  "Content-Type": "application/x-amz-json-1.0",
  "X-Amz-Date": "20250101T000000Z",
  Authorization:
    "AWS4-HMAC-SHA256 Credential=own/20250101/eu-west-1/dynamodb/aws4_request, SignedHeaders=host, Signature=0",
};
const body = JSON.stringify({ TableName, Key });
const askDecoy = () => new Promise<never>((_, reject) => http.request(`${decoy}/settings`, reject).end());

nock.restore();

beforeEach(() => put("ada", { sk: "1" }));

test.each([
  ["this", DynamoDB],
  ["another", OtherDynamoDB],
])("a client of %s copy of the SDK needs no region or credentials", async (_, Client) => {
  for (const config of [
    {},
    { region: askDecoy, credentials: askDecoy },
    { endpoint: `${secureDecoy}/path`, useFipsEndpoint: true },
  ]) {
    expect((await new Client(config).getItem({ TableName, Key })).Item).toEqual(Key);
  }
});

test("a callback is called", async () => {
  const output = await new Promise((resolve) =>
    new DynamoDBClient({ cacheMiddleware: true }).send(new GetItemCommand({ TableName, Key }), (_, data) =>
      resolve(data),
    ),
  );
  expect(output).toMatchObject({ Item: Key });
});

test("a Streams client is redirected", async () => {
  const { Streams } = await new DynamoDBStreams({ endpoint: decoy, credentials: askDecoy }).listStreams({});
  expect(Streams).toMatchObject([{ TableName }]);
});

test("another service's client is left alone", async () => {
  const sts = new STS({ endpoint: `${decoy}/sts`, region: "eu-west-1" });
  await expect(sts.getCallerIdentity({})).rejects.toMatchObject({ $metadata: { httpStatusCode: 418 } });
});

test("a call that no known SDK makes is caught by its header", async () => {
  const through = (module: typeof http | typeof https, url: string) =>
    new Promise<http.IncomingMessage>((resolve) =>
      module.request(url, { method: "POST", headers, agent: new module.Agent() }, resolve).end(body),
    ).then(text);
  const replies = [
    await through(http, decoy),
    await through(https, secureDecoy),
    await (await fetch(secureDecoy, { method: "POST", headers, body })).text(),
    await (await fetch(new Request(decoy, { method: "POST", headers, body }))).text(),
  ];
  expect(replies.map((reply) => JSON.parse(reply))).toEqual(Array(4).fill({ Item: Key }));
});

test("aws-sdk-client-mock answers until it is restored", async () => {
  const mock = mockClient(DynamoDBDocumentClient);
  mock.on(GetCommand).resolves({ Item: { mocked: true } });
  expect((await get("ada", "1")).Item).toEqual({ mocked: true });
  mock.restore();
  expect((await get("ada", "1")).Item).toEqual({ pk: "ada", sk: "1" });
});

test("nock mocks other calls and lets DynamoDB's through", async () => {
  nock.activate();
  try {
    nock(decoy).get("/mocked").reply(200, "mocked");
    expect(await (await fetch(`${decoy}/mocked`)).text()).toBe("mocked");
    expect((await get("ada", "1")).Item).toBeDefined();
  } finally {
    nock.restore();
  }
});
