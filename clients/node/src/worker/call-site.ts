import { AsyncLocalStorage } from "node:async_hooks";
import { dirname, isAbsolute, sep } from "node:path";
import { fileURLToPath } from "node:url";

export interface Place {
  readonly file: string;
  readonly line: number;
}

export interface Trace {
  readonly place: Place | undefined;
  /** The file that called the SDK, if no library and no `await` lies between them. */
  readonly directCaller: string | undefined;
  /** The line of the test that led to the call. */
  readonly step: Place | undefined;
}

const MOST_FRAMES = 100;
const OWN_FOLDER = dirname(__dirname) + sep;
const LIBRARY = /[\\/]node_modules[\\/]/;
const SDK = /[\\/]node_modules[\\/](@aws-sdk|@smithy)[\\/]/;

/** For each operation and place in a library, the user's line that last led straight to it in this chain of awaits. */
const firstCalls = new AsyncLocalStorage<ReadonlyMap<string, Place>>();
/** The line of the test that was last seen running in this chain of awaits. */
const runningSteps = new AsyncLocalStorage<Place>();

/**
 * Finds the user's line behind a call that is being made now.
 *
 * A library sends its first page or batch while the user's line is on the stack, and later ones after an `await`. By
 * then V8 shows only the functions that await the result, which leaves out one that returned the promise. So the
 * first call's line is kept in the async context, where the later ones find it.
 */
export function trace(operation: string, testFile: string | undefined): Trace {
  const frames = callSites().filter((frame) => isAbsolute(fileOf(frame)) && !fileOf(frame).startsWith(OWN_FOLDER));
  const [sender] = frames;
  const key = `${operation} ${sender?.getFileName()}:${sender?.getLineNumber()}`;
  const nearest = nearestUserFrame(frames);
  const step = stepOf(frames.find((frame) => fileOf(frame) === testFile));
  if (!nearest || isAwaiting(nearest.frame)) {
    return { place: firstCalls.getStore()?.get(key) ?? nearest?.place, directCaller: undefined, step };
  }
  const between = frames.slice(0, frames.indexOf(nearest.frame));
  if (between.length > 0) {
    firstCalls.enterWith(new Map(firstCalls.getStore()).set(key, nearest.place));
  }
  // Whoever iterates over a paginator need not be the one who made it.
  const isDirect = between.every(
    (frame) => SDK.test(fileOf(frame)) && !/Paged|paginat/i.test(frame.getFunctionName() ?? ""),
  );
  return { place: nearest.place, directCaller: isDirect ? fileOf(nearest.frame) : undefined, step };
}

/** A statement of several lines calls from one and awaits on an earlier one, and its calls must all have one step. */
function stepOf(testsFrame: NodeJS.CallSite | undefined): Place | undefined {
  if (!testsFrame) {
    return undefined;
  }
  const place = sourceOf(testsFrame);
  if (!isAwaiting(testsFrame)) {
    runningSteps.enterWith(place);
    return place;
  }
  const running = runningSteps.getStore();
  return running?.file === place.file && running.line >= place.line ? running : place;
}

function nearestUserFrame(frames: readonly NodeJS.CallSite[]): { frame: NodeJS.CallSite; place: Place } | undefined {
  for (const frame of frames.filter((each) => !LIBRARY.test(fileOf(each)))) {
    const place = sourceOf(frame);
    // A frame of a bundle turns out to be a library's only once it is mapped.
    if (!LIBRARY.test(place.file)) {
      return { frame, place };
    }
  }
  return undefined;
}

function callSites(): NodeJS.CallSite[] {
  const { prepareStackTrace, stackTraceLimit } = Error;
  try {
    Error.prepareStackTrace = (_, frames) => frames;
    Error.stackTraceLimit = MOST_FRAMES;
    return new Error().stack as unknown as NodeJS.CallSite[];
  } finally {
    Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  }
}

/** Each runner applies its source maps as it prints a stack, so this has it print one frame. */
function sourceOf(frame: NodeJS.CallSite): Place {
  const printed = String(Error.prepareStackTrace?.(new Error(), [frame]));
  const [, file, line] =
    /^\s*at .*? \((.+):(\d+):\d+\)$/m.exec(printed) ?? /^\s*at (?:async )?(.+):(\d+):\d+$/m.exec(printed) ?? [];
  return file && isAbsolute(pathOf(file))
    ? { file: pathOf(file), line: Number(line) }
    : { file: fileOf(frame), line: frame.getLineNumber() ?? 1 };
}

function isAwaiting(frame: NodeJS.CallSite): boolean {
  return (frame as NodeJS.CallSite & { isAsync(): boolean }).isAsync();
}

function fileOf(frame: NodeJS.CallSite): string {
  return pathOf(frame.getFileName() ?? "");
}

function pathOf(name: string): string {
  return name.startsWith("file:") ? fileURLToPath(name) : name.replaceAll("/", sep);
}
