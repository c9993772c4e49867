import { InputError } from "../text/error.js";
import { quoted } from "../text/printable.js";

/** The keys and indexes that lead from the root of a document to one value. */
export type Path = readonly (string | number)[];

/** True for a JSON object, and false for a list or null. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Above 2^53 one JavaScript number stands for several whole numbers. NaN and Infinity stand for none. */
export function isExactNumber(value: number): boolean {
  return Math.abs(value) <= Number.MAX_SAFE_INTEGER;
}

/** Completes "…but is ". */
export function describeValue(value: unknown): string {
  if (typeof value === "string") return value === "" ? "an empty string" : `the string ${quoted(value)}`;
  if (typeof value === "number") return `the number ${value}`;
  if (Array.isArray(value)) return value.length === 0 ? "an empty list" : "a list";
  if (typeof value === "function") return "a function";
  return isRecord(value) ? "an object" : String(value);
}

/** A path as a programmer would write it: `events[2].executed`. */
export function describePath(path: Path): string {
  const steps = path.map((step) => {
    if (typeof step === "number") return `[${step}]`;
    return /^[\w$-]{1,80}$/.test(step) ? `.${step}` : `[${quoted(step)}]`;
  });
  return steps.join("").replace(/^\./, "") || "the input";
}

/** The non-empty text under a key. Throws `InputError` for anything else. */
export function requiredText(record: Readonly<Record<string, unknown>>, key: string): string {
  const value = record[key];
  if (typeof value === "string" && value !== "") return value;
  throw new InputError(
    value === undefined ? `${key} is missing` : `${key} must be text, but is ${describeValue(value)}`,
  );
}

export function optionalText(record: Readonly<Record<string, unknown>>, key: string): string | undefined {
  return (record[key] ?? "") === "" ? undefined : requiredText(record, key);
}
