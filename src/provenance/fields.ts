import { FAILSAFE_SCHEMA, load } from "js-yaml";
import { MAX_DEPTH } from "../input/limits.js";
import { mayLead, type Position, rootOf } from "./field-paths.js";

/** A result, parted into the values of its trusted fields and everything else. */
interface PartedResult {
  trusted: Set<string>;
  untrusted: Set<string>;
}

export function partResult(text: string, paths: readonly string[]): PartedResult {
  const leading = paths.filter((path) => mayLead(path, text));
  const root = leading.length > 0 ? parseResult(text) : undefined;
  const parted = root && partParsed(root, leading);
  return parted?.trusted.size ? parted : { trusted: new Set(), untrusted: new Set([text]) };
}

/** Those of the paths that lead to a value in this result. */
export function pathsPresent(text: string, paths: readonly string[]): string[] {
  const root = parseResult(text);
  return root ? paths.filter((path) => partParsed(root, [path]).trusted.size > 0) : [];
}

function partParsed(root: object, paths: readonly string[]): PartedResult {
  const parted: PartedResult = { trusted: new Set(), untrusted: new Set() };
  sortInto(parted, root, rootOf(paths), new Set());
  return parted;
}

/** A YAML alias makes one node appear in many places, or inside itself, so each is `seen` once. */
function sortInto(parted: PartedResult, node: unknown, at: Position, seen: Set<object>): void {
  if (typeof node === "string") (at.isTrusted ? parted.trusted : parted.untrusted).add(node);
  if (typeof node !== "object" || node === null || seen.size === seen.add(node).size) return;
  if (Array.isArray(node)) {
    for (let index = 0; index < node.length; index++) sortInto(parted, node[index], at.atItem(index), seen);
    return;
  }
  for (const key of Object.keys(node)) {
    (at.trustsKeys ? parted.trusted : parted.untrusted).add(key);
    sortInto(parted, (node as Record<string, unknown>)[key], at.atKey(key), seen);
  }
}

/**
 * A JSON or YAML list or object, with every scalar as the string that was written: `0123` is not 123.
 * One parser reads both, and refuses a repeated key, which is how text pasted into a record would overwrite a field.
 */
function parseResult(text: string): object | undefined {
  if (isPythonWithEscapedQuote(text)) return undefined;
  try {
    const root = load(text, { schema: FAILSAFE_SCHEMA, maxDepth: MAX_DEPTH } as object);
    return typeof root === "object" && root !== null ? root : undefined;
  } catch {
    return undefined;
  }
}

/** Python's `{'a': 'b'}` is YAML too, but YAML would end a string at `\'` and take the rest of it for fields. */
function isPythonWithEscapedQuote(text: string): boolean {
  if (!/^\s*[[{]/.test(text) || !text.includes("\\'")) return false;
  try {
    JSON.parse(text);
    return false;
  } catch {
    return true;
  }
}
