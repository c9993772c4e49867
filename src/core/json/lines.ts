import { InputError } from "../text/error.js";
import { parseJson } from "./parse.js";

/** A line that holds no record: blank, or only a comment. */
export function isBlankLine(line: string): boolean {
  return /^\s*(?:$|\/\/|#|\/\*(?:(?!\*\/).)*\*\/\s*$)/.test(line);
}

/** The records of JSON Lines text, with their line numbers. The faults of all lines are reported together. */
export function parseJsonLines(text: string, name: string): { value: unknown; line: number }[] {
  const records: { value: unknown; line: number }[] = [];
  const faults: string[] = [];
  for (const [index, content] of text.split(/\r\n?|\n/).entries()) {
    if (isBlankLine(content)) continue;
    const line = index + 1;
    try {
      records.push({ value: parseJson(content.replace(/^\ufeff/, ""), { name, firstLine: line }), line });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      // A file that is not JSON Lines at all would otherwise be diagnosed to its last line.
      if (faults.push(error.message) === 20) break;
    }
  }
  if (faults.length > 0) throw new InputError(faults);
  if (records.length === 0) throw new InputError(`${name}: the input is empty; expected one JSON value on each line`);
  return records;
}
