import { isUtf8 } from "node:buffer";
import { InputError } from "./error.js";

export type Encoding = "utf-8" | "utf-16le" | "utf-16be";

/** Tells the encoding from a byte-order mark, or from the zero byte that UTF-16 gives a leading ASCII character. */
export function detectEncoding({ 0: first, 1: second }: Uint8Array): Encoding {
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return "utf-16be";
  return "utf-8";
}

/** Text as editors and shells save it, without its byte-order mark. Guessing a legacy code page could change a name. */
export function decodeText(bytes: Buffer, source: string): string {
  const encoding = detectEncoding(bytes);
  if (encoding === "utf-8" && !isUtf8(bytes)) {
    const line = bytes.toString("utf8").split("\ufffd", 1).join("").split("\n").length;
    throw new InputError(`${source}:${line}  this line is not UTF-8 or UTF-16 text; save the file as UTF-8`);
  }
  const text = encoding === "utf-8" ? bytes.toString("utf8") : decodeUtf16(bytes, encoding, source);
  return text.charCodeAt(0) === 0xfeff ? text.replace(/^\ufeff+/, "") : text;
}

function decodeUtf16(bytes: Buffer, encoding: Encoding, source: string): string {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new InputError(`${source}: this UTF-16 text is cut off or damaged; save the file again as UTF-8`);
  }
}
