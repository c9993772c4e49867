const LONG_NUMBER = /[\s:,[-]\d{16}/;

/**
 * The value of valid JSON, with each whole number that a double would round kept as a string of its digits:
 * two 20-digit account numbers must not become one. `value` is what `JSON.parse` made of the text.
 */
export function withExactIntegers(json: string, value: unknown): unknown {
  if (!LONG_NUMBER.test(json)) return value;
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
  return copied === 0 ? value : JSON.parse(pieces.join("") + json.slice(copied));
}
