// Most words need no expanding, and asking the parser for a word's parts makes it read the word again.

const MEANS_ITSELF = new Uint8Array(128).map((_, code) => Number(/[\w./:=,@%+-]/.test(String.fromCharCode(code))));
const ONE_QUOTATION = /^(?:'[^']*'|"[^"$`\\]*")$/;

/** The value of a word that is only ordinary characters, or only one quotation with nothing to expand in it. */
export function plainValue(text: string): string | undefined {
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code < 128 && MEANS_ITSELF[code] === 1) continue;
    return at === 0 && (code === 0x22 || code === 0x27) && ONE_QUOTATION.test(text) ? text.slice(1, -1) : undefined;
  }
  return text;
}
