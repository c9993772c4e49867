import { types } from "node:util";
import { describeValue, isRecord } from "../../core/json/values.js";
import { MAX_DEPTH } from "../../core/text/limits.js";

/** A log's record puts a level around the arguments, and must still be readable. */
const DEEPEST = MAX_DEPTH - 2;

/** Objects that share their parts can spell out a value far larger than they are. */
const MOST_VALUES = 5_000_000;

/** A call's arguments as they were at one moment. */
export interface Snapshot {
  /** What the monitor judges: plain JSON. */
  arguments: Record<string, unknown>;
  /** Why they are not an object of data. `arguments` is then empty. */
  malformed?: string;
}

class NotData extends Error {}

/**
 * Reads each property once, and keeps only data, so that no getter, proxy, `toJSON` or later change can show the tool
 * something other than what was judged. `forTool` is a copy that nobody else holds; in it a `Date` is still a `Date`.
 */
export function snapshot(given: unknown = {}): Snapshot & { forTool?: Record<string, unknown> } {
  try {
    const forTool = copyOf(given, (date) => new Date(date));
    if (!isRecord(forTool) || types.isDate(forTool)) throw new NotData(`are ${describeValue(forTool)}, not an object`);
    return { forTool, arguments: copyOf(forTool, (date) => new Date(date).toISOString()) as Record<string, unknown> };
  } catch (error) {
    return { arguments: {}, malformed: `the arguments ${error instanceof NotData ? error.message : "cannot be read"}` };
  }
}

function copyOf(root: unknown, copyDate: (time: number) => unknown): unknown {
  let count = 0;
  const copy = (value: unknown, depth: number): unknown => {
    if (++count > MOST_VALUES) throw new NotData("are too large");
    if (value === null || typeof value === "string" || typeof value === "boolean" || Number.isFinite(value)) {
      return value;
    }
    if (depth >= DEEPEST) throw new NotData(`contain themselves, or nest deeper than ${DEEPEST} levels`);
    if (Array.isArray(value)) return Array.from({ length: value.length }, (_, at) => copy(value[at], depth + 1));
    if (types.isDate(value)) return copyDate(Date.prototype.getTime.call(value));
    const kind = Object.prototype.toString.call(value).slice("[object ".length, -1);
    if (kind !== "Object") throw new NotData(`hold a value that JSON cannot (${kind === "Number" ? value : kind})`);
    const fields = Object.entries(value as object).filter(([, field]) => field !== undefined);
    return Object.fromEntries(fields.map(([key, field]) => [key, copy(field, depth + 1)]));
  };
  return copy(root, 0);
}
