import { docs, getAll, type Writes, writeAll } from "./aws";

const revocations = (tokens: string[]): Writes => ({
  RefreshTokens: tokens.map((token) => ({ DeleteRequest: { Key: { token } } })),
});

export async function revoke(tokens: string[]) {
  await docs.batchWrite({ RequestItems: revocations(tokens) }); // mistake
}

export async function revokeAll(tokens: string[]) {
  await writeAll(revocations(tokens));
}

export async function quotes(tickers: string[]) {
  const Keys = tickers.map((ticker) => ({ ticker }));
  const { Responses } = await docs.batchGet({ RequestItems: { stock_quotes: { Keys } } }); // mistake
  return Responses?.stock_quotes ?? [];
}

export async function allQuotes(tickers: string[]) {
  const Keys = tickers.map((ticker) => ({ ticker }));
  return await getAll("stock_quotes", Keys);
}
