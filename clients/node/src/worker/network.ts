import { AsyncLocalStorage } from "node:async_hooks";
import http from "node:http";
import https from "node:https";
import { syncBuiltinESMExports } from "node:module";
import { HotpartError } from "../error.js";
import { CALLER_HEADER, destinationOf, type Realm, serverUrl } from "./destination.js";

// The last line of defence. It knows a DynamoDB call by its X-Amz-Target header, whoever makes it and wherever to.

const TARGET = /^DynamoDB(Streams)?_\d+\./;

const { request: plainRequest } = http;
// The caller's own agent may be for TLS, or lead to a proxy.
const agent = new http.Agent({ keepAlive: true });
const offlineContext = new AsyncLocalStorage<true>();
const guarded = new WeakSet<object>();

/** Runs something of the SDK's that would fall back on the metadata service, and refuses its HTTP requests. */
export function offline<Result>(action: () => Promise<Result>): Promise<Result> {
  return offlineContext.run(true, async () => action());
}

export function guardNetwork(realm: Realm): void {
  if (!guarded.has(http)) {
    guarded.add(http);
    for (const module of [http, https]) {
      module.request = guardRequest(module.request);
    }
    syncBuiltinESMExports();
  }
  if (realm.fetch && !guarded.has(realm)) {
    guarded.add(realm);
    realm.fetch = guardFetch(realm.fetch);
  }
}

function guardRequest(original: typeof http.request): typeof http.request {
  return function request(this: unknown, ...args: unknown[]) {
    if (offlineContext.getStore()) {
      throw new HotpartError("Hotpart does not let a DynamoDB client look its settings up over the network.");
    }
    const options = args.find((arg) => (arg as http.RequestOptions | null)?.headers) as http.RequestOptions | undefined;
    const given = lowerCased(options?.headers ?? {});
    const target = String(given["x-amz-target"]);
    if (!options || !TARGET.test(target)) {
      return Reflect.apply(original, this, args);
    }
    const callback = args.find((arg) => typeof arg === "function") as (() => void) | undefined;
    const { method, signal, timeout } = options;
    const { url, headers } = redirection(target, given);
    return plainRequest(url, { method, signal, timeout, agent, headers }, callback);
  };
}

function guardFetch(original: typeof fetch): typeof fetch {
  return async function fetch(input, init) {
    const request = typeof input === "object" && "method" in input ? input : undefined;
    const given = Object.fromEntries(new Headers(init?.headers ?? request?.headers));
    const target = String(given["x-amz-target"]);
    if (!TARGET.test(target)) {
      return original(input, init);
    }
    const { url, headers } = redirection(target, given);
    const body = init?.body ?? (await request?.arrayBuffer());
    const signal = init?.signal ?? request?.signal;
    return original(url.href, { method: "POST", headers, body, signal, duplex: "half" } as RequestInit);
  };
}

/** A call that sdk.ts has redirected already has Hotpart's headers. */
function redirection<Value>(
  target: string,
  given: Record<string, Value>,
): { url: URL; headers: Record<string, Value | string> } {
  const { host: _, ...kept } = given;
  if (CALLER_HEADER in given) {
    return { url: serverUrl(), headers: kept };
  }
  const { url, headers } = destinationOf(target, false);
  return { url, headers: { ...kept, ...headers } };
}

/** Node takes headers as an object, as pairs, or as names and values in one list. */
function lowerCased(headers: NonNullable<http.RequestOptions["headers"]>): http.OutgoingHttpHeaders {
  const flat = Array.isArray(headers) ? headers.flat() : Object.entries(headers).flat();
  return Object.fromEntries(
    flat.flatMap((name, at) => (at % 2 === 0 ? [[String(name).toLowerCase(), flat[at + 1]]] : [])),
  );
}
