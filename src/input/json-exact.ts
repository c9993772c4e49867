import { parseCleanJson, parseOrUndefined } from "./json.js";
import { keysOf, mostKeysIn } from "./json-counts.js";
import type { Source } from "./origin.js";

/** Text up to this long is parsed before its depth is known. */
const SHORT = 1024 * 1024;

/**
 * Like `parseCleanJson`, but a whole number that a double would round is kept as a string of its digits:
 * two 20-digit account numbers must not become one.
 */
export function parseExactJson(text: string, source: Source): unknown {
  const plain = text.length <= SHORT ? parseOrUndefined(text) : undefined;
  if (plain !== undefined && keysOf(plain, Number.MAX_SAFE_INTEGER) === mostKeysIn(text)) return plain;
  const value = parseCleanJson(text, source);
  return Number.isNaN(keysOf(value, Number.MAX_SAFE_INTEGER)) ? JSON.parse(quoteLongIntegers(text)) : value;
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
