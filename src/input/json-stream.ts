import { isAscii, isUtf8 } from "node:buffer";
import { InputError } from "./error.js";
import { parseExactJson } from "./json-exact.js";
import { isBlankLine } from "./json-lines.js";
import { CutOffError, toStrictJson } from "./json-tolerant.js";
import { MAX_DOCUMENT_BYTES } from "./limits.js";

/** A value and the line on which it starts, or why that line could not be read. */
export type JsonRecord = { line: number; value: unknown } | { line: number; fault: InputError };

const LINE_FEED = 0x0a;
const RETURN = 0x0d;
const HEAD_LINES = 20;
const BETWEEN_DOCUMENTS = /(?<=^[}\]]\s{0,9})(?=[{[])/m;

/**
 * Splits UTF-8 into JSON values as it arrives. JSON Lines is held one line at a time, and a bad line spoils no other.
 * Anything else is one document, or several indented ones in a row.
 */
export class JsonStream {
  #layout: "lines" | "document" | undefined;
  #lineBreak = LINE_FEED;
  #held: Buffer[] = [];
  #heldBytes = 0;
  #headBytes = 256 * 1024;
  #line = 1;

  constructor(
    private readonly name: string,
    private readonly take: (record: JsonRecord) => void,
  ) {}

  push(chunk: Buffer): void {
    if (this.#layout === "lines") this.#lines(chunk);
    else this.#hold(chunk);
    if (!this.#layout && this.#heldBytes > this.#headBytes) this.#chooseLayout(false);
  }

  end(): void {
    if (!this.#layout) this.#chooseLayout(true);
    if (this.#layout === "lines") this.#endLine(true);
    else this.#endDocument();
  }

  #chooseLayout(atEnd: boolean): void {
    const head = this.#release();
    this.#headBytes = head.length * 2;
    this.#lineBreak = head.includes(LINE_FEED) ? LINE_FEED : RETURN;
    this.#layout = layoutOf(head, this.#lineBreak, atEnd);
    if (this.#layout === "lines") this.#lines(head);
    else this.#hold(head);
  }

  #lines(chunk: Buffer): void {
    let from = 0;
    for (let to = chunk.indexOf(this.#lineBreak); to !== -1; to = chunk.indexOf(this.#lineBreak, from)) {
      this.#hold(chunk.subarray(from, to));
      this.#endLine(false);
      from = to + 1;
    }
    this.#hold(chunk.subarray(from));
  }

  #endLine(isLast: boolean): void {
    const bytes = this.#release();
    // A log that is still being written may stop inside a character.
    const text = this.#decode(isLast && !isUtf8(bytes) ? withoutLastCharacter(bytes) : bytes);
    if (typeof text !== "string") this.take(text);
    else if (!isBlankLine(text)) this.take(this.#parse(text));
    this.#line++;
  }

  #endDocument(): void {
    const text = this.#decode(this.#release());
    const whole = typeof text === "string" ? this.#parse(text) : text;
    const documents = typeof text === "string" && "fault" in whole ? text.split(BETWEEN_DOCUMENTS) : [];
    if (documents.length < 2) this.take(whole);
    else {
      for (const document of documents) {
        this.take(this.#parse(document));
        this.#line += document.split("\n").length - 1;
      }
    }
  }

  #hold(bytes: Buffer): void {
    if (bytes.length > 0) this.#held.push(bytes);
    this.#heldBytes += bytes.length;
    if (this.#heldBytes <= MAX_DOCUMENT_BYTES) return;
    this.#held = [];
    throw new InputError(`${this.name}:${this.#line}  larger than the limit of 256 MiB for one document or line`);
  }

  #release(): Buffer {
    const bytes = this.#held.length === 1 ? (this.#held[0] as Buffer) : Buffer.concat(this.#held);
    this.#held = [];
    this.#heldBytes = 0;
    return bytes;
  }

  #decode(bytes: Buffer): string | JsonRecord {
    if (isAscii(bytes)) return bytes.toString("latin1");
    const text = bytes.toString();
    if (isUtf8(bytes)) return text.charCodeAt(0) === 0xfeff ? text.replace(/^\ufeff+/, "") : text;
    const line = this.#line + text.slice(0, text.indexOf("\ufffd")).split("\n").length - 1;
    const advice = "this line is not UTF-8 or UTF-16 text; save the file as UTF-8";
    return { line, fault: new InputError(`${this.name}:${line}  ${advice}`) };
  }

  #parse(text: string): JsonRecord {
    const line = this.#line;
    const source = { name: this.name, firstLine: line };
    try {
      return { line, value: parseExactJson(text, source) ?? parseExactJson(toStrictJson(text, source), source) };
    } catch (fault) {
      if (fault instanceof InputError) return { line, fault };
      throw fault;
    }
  }
}

/** True when the record is the start of a value whose end has not been written. */
export function isCutOff(record: JsonRecord): boolean {
  return "fault" in record && record.fault instanceof CutOffError;
}

function withoutLastCharacter(bytes: Buffer): Buffer {
  const start = bytes.findLastIndex((byte) => byte < 0x80 || byte >= 0xc0);
  return bytes.subarray(0, Math.max(start, bytes.length - 3, 0));
}

/**
 * Within one document, a line that opens and closes a value is followed by a comma or a closing bracket.
 * Anything else after it means JSON Lines. Undefined asks for more text.
 */
function layoutOf(head: Buffer, lineBreak: number, atEnd: boolean): "lines" | "document" | undefined {
  let afterValue = false;
  let lines = 0;
  for (let from = 0; from < head.length && lines < HEAD_LINES; ) {
    const found = head.indexOf(lineBreak, from);
    const to = found === -1 ? head.length : found;
    const start = head.toString("utf8", from, Math.min(to, from + 200)).trim();
    if (lines === 0 && (start === "{" || start === "[")) return "document";
    const end = head.toString("utf8", Math.max(from, to - 200), to).trim();
    from = to + 1;
    if (isBlankLine(start)) continue;
    lines++;
    if (afterValue && !/^[,}\]]/.test(start)) return "lines";
    afterValue = /^[{[]/.test(start) && /[}\]]\s*(\/\/[^"]*|\/\*[^"]*\*\/)?$/.test(end);
  }
  if (lines === HEAD_LINES) return "document";
  if (atEnd) return afterValue && lines === 1 ? "lines" : "document";
  return undefined;
}
