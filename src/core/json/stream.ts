import { NOT_TEXT, refuseNonText } from "../text/decode.js";
import { InputError } from "../text/error.js";
import { describeSize, MAX_DOCUMENT_BYTES, MORE_MEMORY } from "../text/limits.js";
import { isBlankLine } from "./lines.js";
import { parseJsonKeepingDigits } from "./parse.js";
import { CutOffError } from "./tolerant.js";

/** A value with the length of its text and the line on which it starts, or why that line could not be read. */
export type JsonRecord = { line: number; value: unknown; length: number } | { line: number; fault: InputError };

const HEAD_LINES = 20;
const BETWEEN_DOCUMENTS = /(?<=^[}\]]\s{0,9})(?=[{[])/m;

/**
 * Splits text into JSON values as it arrives. JSON Lines is held one line at a time, and a bad line spoils no other.
 * Anything else is one document, or several indented ones in a row.
 */
export class JsonStream {
  #layout: "lines" | "document" | undefined;
  #lineBreak = "\n";
  #held = "";
  #headLength = 256 * 1024;
  #line = 1;
  #isSkippingLine = false;

  /** @param longest The length of the longest line or document that is held. */
  constructor(
    private readonly name: string,
    private readonly take: (record: JsonRecord) => void,
    private readonly longest: number = MAX_DOCUMENT_BYTES,
  ) {}

  push(text: string): void {
    if (this.#layout === "lines") this.#readLines(text);
    else this.#held += text;
    if (!this.#layout && this.#held.length > Math.min(this.#headLength, this.longest)) this.#chooseLayout(false);
    if (this.#layout === "document" && this.#held.length > this.longest) {
      this.#held = "";
      throw this.#tooLong();
    }
  }

  end(): void {
    if (!this.#layout) this.#chooseLayout(true);
    if (this.#layout === "lines") this.#endLine();
    else this.#endDocument();
  }

  #chooseLayout(atEnd: boolean): void {
    const head = this.#held;
    this.#headLength = head.length * 2;
    this.#lineBreak = head.includes("\n") || !head.includes("\r") ? "\n" : "\r";
    this.#layout = layoutOf(head, this.#lineBreak, atEnd);
    // Good lines may follow a first line that is too long, but not if this is no text at all.
    if (head.length > this.longest) this.#layout ??= head.includes(NOT_TEXT) ? "document" : "lines";
    if (this.#layout !== "lines") return;
    this.#held = "";
    this.#readLines(head);
  }

  #readLines(text: string): void {
    for (const [index, part] of text.split(this.#lineBreak).entries()) {
      if (index > 0) this.#endLine();
      if (!this.#isSkippingLine) this.#held += part;
      if (this.#held.length <= this.longest) continue;
      this.#held = "";
      this.#isSkippingLine = true;
      this.take({ line: this.#line, fault: this.#tooLong() });
    }
  }

  #endLine(): void {
    // Files that were joined end to end each keep their byte-order mark.
    if (!isBlankLine(this.#held)) this.take(this.#parse(this.#held.replace(/^\ufeff/, "")));
    this.#held = "";
    this.#isSkippingLine = false;
    this.#line++;
  }

  #endDocument(): void {
    const whole = this.#parse(this.#held);
    const documents = "fault" in whole ? this.#held.split(BETWEEN_DOCUMENTS) : [];
    this.#held = "";
    if (documents.length < 2) this.take(whole);
    else {
      for (const document of documents) {
        this.take(this.#parse(document));
        this.#line += document.split("\n").length - 1;
      }
    }
  }

  #parse(text: string): JsonRecord {
    const line = this.#line;
    const source = { name: this.name, firstLine: line };
    try {
      refuseNonText(text, source);
      return { line, value: parseJsonKeepingDigits(text, source), length: text.length };
    } catch (fault) {
      if (fault instanceof InputError) return { line, fault };
      throw fault;
    }
  }

  #tooLong(): InputError {
    const fault = `larger than the limit of ${describeSize(this.longest)} for one document or line`;
    const advice = this.longest < MAX_DOCUMENT_BYTES ? `; ${MORE_MEMORY}` : "";
    return new InputError(`${this.name}:${this.#line}  ${fault}${advice}`);
  }
}

/** True when the record is the start of a value whose end has not been written. */
export function isCutOff(record: JsonRecord): boolean {
  return "fault" in record && record.fault instanceof CutOffError;
}

/**
 * Within one document, a line that opens and closes a value is followed by a comma or a closing bracket.
 * Anything else after it means JSON Lines. Undefined asks for more text.
 */
function layoutOf(head: string, lineBreak: string, atEnd: boolean): "lines" | "document" | undefined {
  let afterValue = false;
  let lines = 0;
  for (const [line] of head.matchAll(lineBreak === "\n" ? /[^\n]+/g : /[^\r]+/g)) {
    const start = line.slice(0, 200).trim();
    if (lines === 0 && (start === "{" || start === "[")) return "document";
    if (isBlankLine(start)) continue;
    if (afterValue && !/^[,}\]]/.test(start)) return "lines";
    if (++lines === HEAD_LINES) return "document";
    afterValue = /^[{[]/.test(start) && /[}\]]\s*(\/\/[^"]*|\/\*[^"]*\*\/)?$/.test(line.slice(-200).trim());
  }
  if (atEnd) return afterValue && lines === 1 ? "lines" : "document";
  return undefined;
}
