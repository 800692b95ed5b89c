import { AsyncLocalStorage } from "node:async_hooks";
import type { Realm } from "./destination.js";

// Taken before fake timers can replace it.
const realSetTimeout = setTimeout;

const backOffs = new AsyncLocalStorage<BackOff>();

/** For each realm whose `setTimeout` is replaced just now, the calls that need it and how to put it back. */
const replacements = new WeakMap<
  Realm,
  { readonly original: unknown; readonly proxy: unknown; readonly users: Set<BackOff> }
>();

/**
 * The pause between one call's attempts. The SDK waits on the global `setTimeout`, which never fires under fake timers.
 * So that function is replaced from a failed attempt until the next, by one that differs only inside this call.
 */
export class BackOff {
  private isDue = false;

  constructor(
    private readonly realm: Realm,
    private readonly isNeeded: boolean,
  ) {}

  async during<Result>(call: () => Promise<Result>): Promise<Result> {
    try {
      return await backOffs.run(this, call);
    } finally {
      this.end();
    }
  }

  begin(): void {
    this.isDue = true;
    const original = this.realm.setTimeout;
    const existing = replacements.get(this.realm);
    if (existing?.proxy === original) {
      existing.users.add(this);
      return;
    }
    const proxy = new Proxy(original, {
      apply(target, self, args: [() => void, number]) {
        const backOff = backOffs.getStore();
        return backOff?.isDue
          ? realSetTimeout(args[0], backOff.isNeeded ? args[1] : 0)
          : Reflect.apply(target, self, args);
      },
    });
    replacements.set(this.realm, { original, proxy, users: new Set([this]) });
    this.realm.setTimeout = proxy;
  }

  end(): void {
    this.isDue = false;
    const { users, proxy, original } = replacements.get(this.realm) ?? {};
    if (users?.delete(this) && users.size === 0 && this.realm.setTimeout === proxy) {
      Object.assign(this.realm, { setTimeout: original });
    }
  }
}
