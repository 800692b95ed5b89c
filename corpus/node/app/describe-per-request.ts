import { DescribeTableCommand, waitUntilTableExists } from "@aws-sdk/client-dynamodb";
import { client, docs } from "./aws";

export class NoteRepository {
  async save(id: string, text: string) {
    await this.ensureTable();
    await docs.put({ TableName: "notes", Item: { id, text } });
  }

  async find(id: string) {
    await this.ensureTable();
    return (await docs.get({ TableName: "notes", Key: { id }, ConsistentRead: true })).Item?.text;
  }

  protected async ensureTable() {
    await client.send(new DescribeTableCommand({ TableName: "notes" })); // mistake
  }
}

export class CheckedOnceNoteRepository extends NoteRepository {
  private checked: Promise<unknown> | undefined;

  protected override async ensureTable() {
    this.checked ??= client.send(new DescribeTableCommand({ TableName: "notes" }));
    await this.checked;
  }
}

const TableName = "ClickStream";

export async function clickHandler() {
  return async (clickId: string) => {
    await waitUntilTableExists({ client, maxWaitTime: 60 }, { TableName }); // mistake
    await docs.put({ TableName, Item: { clickId } });
  };
}

export async function clickHandlerWaitingOnce() {
  await waitUntilTableExists({ client, maxWaitTime: 60 }, { TableName });
  return async (clickId: string) => {
    await docs.put({ TableName, Item: { clickId } });
  };
}
