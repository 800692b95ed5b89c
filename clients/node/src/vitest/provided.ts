import type { Session } from "../session.js";

// Vitest types these values by an interface that is the user's to extend, so Hotpart's stays out of it.
const KEY = "hotpartSession";

export function provideSession(
  project: { provide(key: never, value: never): void },
  session: Session | undefined,
): void {
  project.provide(KEY as never, session as never);
}

export function providedSession(inject: (key: never) => unknown): Session | undefined {
  return inject(KEY as never) as Session | undefined;
}
