import { basket, hold } from "./baskets";

interface Request {
  httpMethod: "GET" | "POST";
  pathParameters: { customer: string };
  body?: string;
}

export async function handler({ httpMethod, pathParameters: { customer }, body = "[]" }: Request) {
  try {
    if (httpMethod === "POST") {
      await hold(customer, JSON.parse(body));
      return { statusCode: 204, body: "" };
    }
    return { statusCode: 200, body: JSON.stringify(await basket(customer)) };
  } catch (error) {
    // ElectroDB wraps the SDK's error.
    if (((error as Error).cause as Error | undefined)?.name === "ProvisionedThroughputExceededException") {
      return { statusCode: 503, body: "" };
    }
    throw error;
  }
}
