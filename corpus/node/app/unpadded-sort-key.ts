import { docs } from "./aws";

const TableName = "ci-builds";

const newest = (repo: string) => ({
  TableName,
  KeyConditionExpression: "repo = :repo AND begins_with(entry, :build)",
  ExpressionAttributeValues: { ":repo": repo, ":build": "build-" },
  ScanIndexForward: false,
  Limit: 5,
});

export const builds = {
  async record(repo: string, run: number) {
    await docs.put({ TableName, Item: { repo, entry: `build-${run}`, run } }); // mistake
  },
  async recent(repo: string) {
    const { Items = [] } = await docs.query(newest(repo)); // mistake
    return Items.map((build) => build.run);
  },
};

export const paddedBuilds = {
  async record(repo: string, run: number) {
    await docs.put({ TableName, Item: { repo, entry: `build-${String(run).padStart(8, "0")}`, run } });
  },
  async recent(repo: string) {
    const { Items = [] } = await docs.query(newest(repo));
    return Items.map((build) => build.run);
  },
};
