import { QueryCommand } from "@aws-sdk/client-dynamodb";
import { client, docs } from "./aws";

const largest = (folder: string, ProjectionExpression: string) =>
  new QueryCommand({
    TableName: "DriveFiles",
    IndexName: "BySize",
    KeyConditionExpression: "Folder = :folder",
    ExpressionAttributeValues: { ":folder": { S: folder } },
    ProjectionExpression,
    ScanIndexForward: false,
    Limit: 3,
  });

export async function largestFiles(folder: string) {
  const { Items = [] } = await client.send(largest(folder, "FileName, ByteCount, MimeType")); // mistake
  return Items.map((file) => file.FileName?.S);
}

export async function largestFilesProjected(folder: string) {
  const { Items = [] } = await client.send(largest(folder, "FileName, ByteCount"));
  return Items.map((file) => file.FileName?.S);
}

const upcoming = (dentist: string, from: string) => ({
  TableName: "appointments",
  IndexName: "by-start",
  KeyConditionExpression: "dentist = :dentist AND startsAt >= :from",
  ExpressionAttributeValues: { ":dentist": dentist, ":from": from },
  Select: "ALL_ATTRIBUTES" as const,
  Limit: 20,
});

export async function diary(dentist: string, from: string) {
  const { Items = [] } = await docs.query(upcoming(dentist, from)); // mistake
  return Items.map((appointment) => appointment.patient);
}

/** The fix is in the index, which now projects every attribute. */
export async function diaryProjected(dentist: string, from: string) {
  const { Items = [] } = await docs.query(upcoming(dentist, from));
  return Items.map((appointment) => appointment.patient);
}
