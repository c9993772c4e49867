import { parseCleanJson } from "./json.js";
import { MAX_DEPTH } from "./limits.js";
import type { Source } from "./origin.js";

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const SPACE = 0x20;
/** Text up to this long is parsed before its depth is known. */
const SHORT = 1024 * 1024;

/**
 * Like `parseCleanJson`, but a whole number that a double would round is kept as a string of its digits:
 * two 20-digit account numbers must not become one.
 */
export function parseExactJson(text: string, source: Source): unknown {
  const plain = text.length <= SHORT ? parsePlain(text) : undefined;
  if (plain !== undefined) return plain;
  const value = parseCleanJson(text, source);
  return value === undefined || !Number.isNaN(keysIn(value, 0)) ? value : JSON.parse(quoteLongIntegers(text));
}

/** The value, where a quick count shows that it has no duplicate key, long integer or deep nesting. */
function parsePlain(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    return keysIn(value, 0) === mostKeysIn(text) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Every key ends in a quote and a colon. Little else does, so this is seldom too many, and never too few. */
function mostKeysIn(text: string): number {
  let keys = 0;
  for (let colon = text.indexOf(":"); colon !== -1; colon = text.indexOf(":", colon + 1)) {
    let at = colon - 1;
    while (text.charCodeAt(at) <= SPACE) at--;
    if (text.charCodeAt(at) !== QUOTE) continue;
    if (text.charCodeAt(at - 1) !== BACKSLASH || text.charCodeAt(at - 2) === BACKSLASH) keys++;
  }
  return keys;
}

/** NaN when the value nests too deeply, or holds a number that may have been rounded. */
function keysIn(value: unknown, depth: number): number {
  if (typeof value === "number") return Math.abs(value) > Number.MAX_SAFE_INTEGER ? Number.NaN : 0;
  if (typeof value !== "object" || value === null) return 0;
  if (depth === MAX_DEPTH) return Number.NaN;
  let keys = 0;
  if (Array.isArray(value)) for (const item of value) keys += keysIn(item, depth + 1);
  else for (const key in value) keys += 1 + keysIn((value as Record<string, unknown>)[key], depth + 1);
  return keys;
}

function quoteLongIntegers(json: string): string {
  const pieces: string[] = [];
  let copied = 0;
  let inString = false;
  for (const { 0: token, index } of json.matchAll(/\\.|"|(?<![\d.eE+-])-?\d{16,}(?![\d.eE])/g)) {
    if (token === '"') inString = !inString;
    else if (!inString && !Number.isSafeInteger(Number(token))) {
      pieces.push(json.slice(copied, index), `"${token}"`);
      copied = index + token.length;
    }
  }
  return pieces.join("") + json.slice(copied);
}
