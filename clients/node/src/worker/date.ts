import type { Realm } from "./destination.js";
import { Scope } from "./scope.js";

/** Both runners' fake timers hang their clock on the `Date` that they install. */
type MaybeFakeDate = DateConstructor & { readonly clock?: { setSystemTime(millis: number): void } };

const following = new WeakSet<DateConstructor>();

/** If the scope has `shareClock`, brings `Date` to its time. Fake timers are set to it, and none of them fires. */
export function shareClock(realm: Realm, { sandbox }: Scope): void {
  if (!sandbox.sharesClock) {
    return;
  }
  const current: MaybeFakeDate = realm.Date;
  if (current.clock) {
    current.clock.setSystemTime(sandbox.nowMillis());
  } else if (!following.has(current)) {
    realm.Date = followSandboxes(current);
    following.add(realm.Date);
  }
}

/** It asks whose time to give at each use, so concurrent tests can have different dates. */
function followSandboxes(original: DateConstructor): DateConstructor {
  const now = () => movedMillis() ?? original.now();
  return new Proxy(original, {
    construct: (target, args, subclass) => Reflect.construct(target, args.length > 0 ? args : [now()], subclass),
    apply: (target) => new target(now()).toString(),
    get: (target, name) => (name === "now" && movedMillis() !== undefined ? now : Reflect.get(target, name)),
  });
}

function movedMillis(): number | undefined {
  const [scope, other] = Scope.candidates();
  return scope?.sandbox.sharesClock && !other ? scope.sandbox.nowMillis() : undefined;
}
