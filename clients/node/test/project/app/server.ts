import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { list } from "./shop";

/** Answers /CUSTOMER with that customer's keys, or with the message of the error. */
export async function startServer() {
  const server = createServer(async (request, response) => {
    response.end(await list(`${request.url}`.slice(1)).then(String, (error) => error.message));
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    ask: async (customer: string) =>
      (await fetch(`http://127.0.0.1:${(server.address() as AddressInfo).port}/${customer}`)).text(),
    stop: () => void server.close().closeAllConnections(),
  };
}
