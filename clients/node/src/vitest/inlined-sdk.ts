import { adoptModule } from "../worker/sdk.js";

// Vite evaluates the SDK's ES modules itself, unseen by Node, in global set-up and wherever they are set to be inlined.

const ADOPT = "hotpart.adopt";
const CLIENT_FILE = /\/@aws-sdk\/[\w-]*dynamodb[\w-]*\/dist-es\/(DynamoDB\w*Client)\.js(\?|$)/;

export function receiveInlinedClients(): void {
  Object.defineProperty(globalThis, Symbol.for(ADOPT), { value: adoptModule, configurable: true });
}

/** Makes a client's module hand its class over. It only appends, so the source map still holds. */
export function announceClient(code: string, id: string): { code: string; map: null } | undefined {
  const name = CLIENT_FILE.exec(id)?.[1];
  return name
    ? { code: `${code}\nglobalThis[Symbol.for("${ADOPT}")]?.("dynamodb", { ${name} });`, map: null }
    : undefined;
}
