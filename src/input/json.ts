import { exactKeysIn, keysOf, looksDeep, mostKeysIn } from "./json-counts.js";
import { locateInJson, toStrictJson } from "./json-tolerant.js";
import { placeOf, rememberOrigin, type Source } from "./origin.js";

/** Parses JSON as people save it: comments and trailing commas pass, and a duplicate key does not. */
export function parseJson(text: string, source: Source): unknown {
  const clean = parseCleanJson(text, source);
  const value: unknown = clean === undefined ? JSON.parse(toStrictJson(text, source)) : clean;
  rememberOrigin(value, (problems) => locateInJson(text, problems).map((offset) => placeOf(text, offset, source)));
  return value;
}

/** The fast path: the value of strict JSON with no duplicate key, or else undefined. Deep nesting throws. */
export function parseCleanJson(text: string, source: Source): unknown {
  if (looksDeep(text) && exactKeysIn(text, source) === undefined) return undefined;
  const value = parseOrUndefined(text);
  if (value === undefined) return undefined;
  // A duplicate shows as a key that went missing.
  const keys = keysOf(value);
  return keys === mostKeysIn(text) || keys === exactKeysIn(text, source) ? value : undefined;
}

export function parseOrUndefined(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
