import { ServerStopped } from "../error.js";
import type { Scope } from "../worker/scope.js";
import type { TestFile } from "../worker/test-file.js";

// The parts of jest-circus that are used, which are the same in Jest 29 and 30.
type TestFunction = (...args: unknown[]) => unknown;
interface Block {
  readonly type: "describeBlock";
  readonly name: string;
  readonly parent?: Block;
  readonly children: readonly (Block | Test)[];
  readonly hooks: readonly { readonly type: string; fn: TestFunction }[];
  mode?: string;
}
interface Test {
  readonly type: "test";
  readonly name: string;
  readonly parent: Block;
  readonly concurrent: boolean;
  /** Each is an error, or a pair of what was thrown and an error that has the test's stack. */
  readonly errors: unknown[];
  fn: TestFunction;
  mode?: string;
}
export interface State {
  readonly rootDescribeBlock: Block;
  readonly unhandledErrors: unknown[];
}
export type Event =
  | { readonly name: "setup" | "run_start" }
  | { readonly name: "run_describe_start" | "run_describe_finish"; readonly describeBlock: Block }
  | {
      readonly name: "test_start" | "test_started" | "test_fn_success" | "test_fn_failure" | "test_done";
      readonly test: Test;
    };

/** Opens a sandbox around the file, each block that has hooks, and each attempt at a test. */
export class Events {
  private readonly scopes = new Map<Block | Test, Scope | undefined>();
  /** Jest runs no beforeEach or afterEach hook for a concurrent test, so such hooks are always this test's. */
  private sequential: Scope | undefined;
  private fileScope: Scope | undefined;

  constructor(private readonly file: TestFile) {}

  async handle(event: Event, state: State): Promise<void> {
    switch (event.name) {
      case "setup":
        this.fileScope = await this.file.open("suite", [], undefined);
        return;
      case "run_start":
        this.file.isRunning = true;
        this.scopes.set(state.rootDescribeBlock, this.fileScope);
        return this.wrap(state.rootDescribeBlock);
      case "run_describe_start":
        return this.beginBlock(event.describeBlock);
      case "run_describe_finish":
        return this.finish(event.describeBlock, [], state.unhandledErrors);
      case "test_start":
        return this.skipIfAbandoned(event.test);
      case "test_started":
        if (!event.test.concurrent) {
          this.sequential = await this.open("test", event.test).catch((error) => void event.test.errors.push(error));
        }
        return;
      case "test_fn_success":
      case "test_fn_failure":
        return this.scopes.get(event.test)?.markBody(false);
      case "test_done":
        return this.finish(event.test, thrownBy(event.test), event.test.errors);
    }
  }

  /** A file that failed to load gets no further event. */
  async closeFile(): Promise<void> {
    if (this.fileScope) {
      await this.file.close(this.fileScope, []);
    }
  }

  private async beginBlock(block: Block): Promise<void> {
    if (block.parent && block.mode !== "skip" && block.hooks.some(({ type }) => type.endsWith("All"))) {
      await this.open("suite", block);
    }
    this.skipIfAbandoned(block);
  }

  private skipIfAbandoned(entry: Block | Test): void {
    if (this.file.isAbandoned) {
      entry.mode = "skip";
    }
  }

  private wrap(block: Block): void {
    for (const hook of block.hooks) {
      hook.fn = around(hook.fn, (call) =>
        required(hook.type.endsWith("All") ? this.scopes.get(block) : this.sequential).run("hook", call),
      );
    }
    for (const child of block.children) {
      if (child.type === "describeBlock") {
        this.wrap(child);
      } else if (child.fn) {
        child.fn = around(child.fn, (call) =>
          child.concurrent ? this.runConcurrent(child, call) : this.runBody(this.sequential, call),
        );
      }
    }
  }

  private runBody(opened: Scope | undefined, call: () => unknown): unknown {
    const scope = required(opened);
    this.file.shareClock(scope);
    scope.markBody(true);
    return scope.run("body", call);
  }

  /** Jest 29 runs such a test long before it sends the test's events. */
  private async runConcurrent(test: Test, call: () => unknown): Promise<void> {
    const scope = await this.open("test", test);
    const errors: unknown[] = [];
    try {
      await this.runBody(scope, call);
    } catch (error) {
      errors.push(error);
    }
    const failure = scope && (await this.file.close(scope, errors));
    if (errors.length > 0 || failure) {
      throw errors.length > 0 ? errors[0] : failure;
    }
  }

  private async open(kind: "suite" | "test", entry: Block | Test): Promise<Scope | undefined> {
    const outer = enclosing(entry);
    const titles = [entry, ...outer.slice(0, -1)].map(({ name }) => name).reverse();
    const scope = await this.file.open(kind, titles, outer.map((block) => this.scopes.get(block)).find(Boolean));
    this.scopes.set(entry, scope);
    return scope;
  }

  private async finish(entry: Block | Test, errors: readonly unknown[], failures: unknown[]): Promise<void> {
    const scope = this.scopes.get(entry);
    this.scopes.delete(entry);
    const failure = scope && (await this.file.close(scope, errors).catch((error: Error) => error));
    if (failure) {
      failures.push(entry.type === "test" ? failure : asBlockError(failure));
    }
  }
}

/** A proxy keeps the function's length, by which Jest knows that it takes `done`. */
function around(fn: TestFunction, wrapper: (call: () => unknown) => unknown): TestFunction {
  return new Proxy(fn, { apply: (target, self, args) => wrapper(() => Reflect.apply(target, self, args)) });
}

/** Jest prints a block's error as its message and then all but the first line of its stack, for which it wants one. */
function asBlockError(error: Error): Error {
  return error.stack ? error : Object.assign(error, { stack: error.message, message: error.message.split("\n")[0] });
}

function required(scope: Scope | undefined): Scope {
  if (!scope) {
    throw new ServerStopped();
  }
  return scope;
}

function thrownBy(test: Test): unknown[] {
  return test.errors.map((error) => (Array.isArray(error) ? error[0] : error));
}

/** Innermost first, ending with the file. */
function enclosing({ parent }: Block | Test): Block[] {
  return parent ? [parent, ...enclosing(parent)] : [];
}
