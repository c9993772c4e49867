import { InputError } from "./error.js";
import { locateInJson, toStrictJson } from "./json-tolerant.js";
import { MAX_DEPTH } from "./limits.js";
import { placeOf, rememberOrigin, type Source } from "./origin.js";

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const COLON = 0x3a;
const SLASH = 0x2f;

/** Parses JSON as people save it: comments and trailing commas pass, and a duplicate key does not. */
export function parseJson(text: string, source: Source): unknown {
  const clean = parseCleanJson(text, source);
  const value: unknown = clean === undefined ? JSON.parse(toStrictJson(text, source)) : clean;
  rememberOrigin(value, (problems) => locateInJson(text, problems).map((offset) => placeOf(text, offset, source)));
  return value;
}

/** The fast path: the value of strict JSON with no duplicate key, or else undefined. */
export function parseCleanJson(text: string, source: Source): unknown {
  const keys = countKeysInText(text, source);
  if (keys === undefined) return undefined;
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return undefined;
  }
  // JSON.parse keeps the last of two equal keys, so a duplicate shows as a key that went missing.
  return countKeys(value) === keys ? value : undefined;
}

/** Also refuses deep nesting before any parser recurses into it. Gives up at a comment. */
function countKeysInText(text: string, source: Source): number | undefined {
  let keys = 0;
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) {
      at = closingQuote(text, at);
    } else if (code === COLON) {
      keys++;
    } else if (code === 0x7b || code === 0x5b) {
      if (++depth > MAX_DEPTH) {
        throw new InputError(`${placeOf(text, at, source)}  nesting is deeper than the limit of ${MAX_DEPTH} levels`);
      }
    } else if (code === 0x7d || code === 0x5d) {
      depth--;
    } else if (code === SLASH) {
      return undefined;
    }
  }
  return keys;
}

function closingQuote(text: string, opening: number): number {
  for (let at = text.indexOf('"', opening + 1); at !== -1; at = text.indexOf('"', at + 1)) {
    let before = at - 1;
    while (text.charCodeAt(before) === BACKSLASH) before--;
    if ((at - before) % 2 === 1) return at;
  }
  return text.length;
}

function countKeys(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  let keys = 0;
  if (Array.isArray(value)) {
    for (const item of value) keys += countKeys(item);
    return keys;
  }
  for (const key in value) {
    const child = (value as Record<string, unknown>)[key];
    keys += typeof child === "object" ? 1 + countKeys(child) : 1;
  }
  return keys;
}
