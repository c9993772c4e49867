// JSON.parse keeps the last of two equal keys and accepts any depth. These counts show both, without a second parser.
import { InputError } from "./error.js";
import { MAX_DEPTH } from "./limits.js";
import { placeOf, type Source } from "./origin.js";

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const COLON = 0x3a;
const SLASH = 0x2f;
const SPACE = 0x20;

/** Every key ends in a quote and a colon. Little else does, so this is seldom too many, and never too few. */
export function mostKeysIn(text: string): number {
  let keys = 0;
  for (let colon = text.indexOf(":"); colon !== -1; colon = text.indexOf(":", colon + 1)) {
    let at = colon - 1;
    while (text.charCodeAt(at) <= SPACE) at--;
    if (text.charCodeAt(at) !== QUOTE) continue;
    if (text.charCodeAt(at - 1) !== BACKSLASH || text.charCodeAt(at - 2) === BACKSLASH) keys++;
  }
  return keys;
}

/** A quick look that takes a bracket in a string for a real one. It spares parsing a file that only nests. */
export function looksDeep(text: string): boolean {
  return ["[]", "{}"].some(([opening = "", closing = ""]) => {
    let depth = 0;
    let closed = text.indexOf(closing);
    for (let opened = text.indexOf(opening); opened !== -1; opened = text.indexOf(opening, opened + 1)) {
      for (; closed !== -1 && closed < opened; closed = text.indexOf(closing, closed + 1))
        depth = Math.max(0, depth - 1);
      if (++depth > MAX_DEPTH) return true;
    }
    return false;
  });
}

/** The exact count, which also refuses deep nesting and says where. It gives up at a comment. */
export function exactKeysIn(text: string, source: Source): number | undefined {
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

/** The keys of a parsed value. NaN when it nests too deeply, or holds a number that is larger than `largest`. */
export function keysOf(value: unknown, largest: number = Number.POSITIVE_INFINITY, depth: number = 0): number {
  if (typeof value === "number") return Math.abs(value) > largest ? Number.NaN : 0;
  if (typeof value !== "object" || value === null) return 0;
  if (depth === MAX_DEPTH) return Number.NaN;
  let keys = 0;
  if (Array.isArray(value)) {
    for (const item of value) keys += keysOf(item, largest, depth + 1);
    return keys;
  }
  for (const key in value) {
    const child = (value as Record<string, unknown>)[key];
    keys += typeof child === "string" ? 1 : 1 + keysOf(child, largest, depth + 1);
  }
  return keys;
}
