import { TransactionCanceledException, TransactWriteItemsCommand } from "@aws-sdk/client-dynamodb";
import { backOff, client, docs } from "./aws";

const isConflict = (error: unknown) =>
  error instanceof TransactionCanceledException &&
  error.CancellationReasons?.some(({ Code }) => Code === "TransactionConflict");

const edge = (pk: string, sk: string) => ({
  Put: { TableName: "social-graph", Item: { pk: { S: pk }, sk: { S: sk } } },
});

const following = (fan: string, star: string) =>
  new TransactWriteItemsCommand({ TransactItems: [edge(fan, `FOLLOWS#${star}`), edge(star, `FAN#${fan}`)] });

export async function followAll(fan: string, stars: string[]) {
  await Promise.allSettled(stars.map((star) => client.send(following(fan, star)))); // mistake
}

export async function followAllRetrying(fan: string, stars: string[]) {
  const follow = async (star: string, attempt = 0): Promise<unknown> =>
    client.send(following(fan, star)).catch(async (error) => {
      if (!isConflict(error)) throw error;
      await backOff(attempt);
      return follow(star, attempt + 1);
    });
  await Promise.all(stars.map((star) => follow(star)));
}

const loan = (copyId: string, member: string) => [
  {
    Update: {
      TableName: "LibraryCopies",
      Key: { copyId },
      UpdateExpression: "SET borrower = :member",
      ConditionExpression: "attribute_exists(copyId) AND attribute_not_exists(borrower)",
      ExpressionAttributeValues: { ":member": member },
    },
  },
  { Put: { TableName: "LibraryLoans", Item: { member, copyId } } },
];

export async function borrow(copyId: string, member: string) {
  try {
    await docs.transactWrite({ TransactItems: loan(copyId, member) }); // mistake
    return "lent";
  } catch (error) {
    if (error instanceof TransactionCanceledException) return "already out";
    throw error;
  }
}

export async function borrowRetrying(copyId: string, member: string) {
  for (let attempt = 0; ; attempt++) {
    try {
      await docs.transactWrite({ TransactItems: loan(copyId, member) });
      return "lent";
    } catch (error) {
      if (!(error instanceof TransactionCanceledException)) throw error;
      if (!isConflict(error)) return "already out";
      await backOff(attempt);
    }
  }
}
