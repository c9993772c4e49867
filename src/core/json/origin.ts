import { describePath, type Path } from "./values.js";

/** Where a piece of text came from. */
export interface Source {
  name: string;
  /** The line of the file on which the text starts. */
  firstLine?: number;
}

/** One fault in a document. `message` completes a sentence that starts with the path. */
export interface Problem {
  path: Path;
  message: string;
  /** The fault is the last key of the path itself, not its value. */
  atKey?: boolean;
}

/** Finds `file:line:column` for each problem. It runs only when there is something to report. */
export type Locator = (problems: readonly Problem[]) => string[];

// Kept beside the value, so that readers return plain data and a later check can still name the line.
const locators = new WeakMap<object, Locator>();

export function rememberOrigin(value: unknown, locator: Locator): void {
  if (typeof value === "object" && value !== null) locators.set(value, locator);
}

/** Lets a part of a document, such as a policy written inside it, be checked by itself and still name its lines. */
export function inheritOrigin(document: object, key: string): void {
  const locator = locators.get(document);
  if (!locator) return;
  const part = (document as Record<string, unknown>)[key];
  rememberOrigin(part, (problems) => locator(problems.map((each) => ({ ...each, path: [key, ...each.path] }))));
}

/** A line for each problem of `document`, with its place in the file when it was read from one. */
export function describeProblems(document: unknown, problems: readonly Problem[], source?: string): string[] {
  if (problems.length === 0) return [];
  const places = locators.get(document as object)?.(problems);
  return problems.map(({ path, message }, index) => {
    const place = places?.[index] ?? source;
    return `${place === undefined ? "" : `${place}  `}${describePath(path)} ${message}`;
  });
}

/** `file:line:column` of an offset in the text. */
export function placeOf(text: string, offset: number, { name, firstLine = 1 }: Source): string {
  let line = firstLine;
  let lineStart = 0;
  const lineBreak = text.includes("\n") ? "\n" : "\r";
  for (let at = text.indexOf(lineBreak); at !== -1 && at < offset; at = text.indexOf(lineBreak, at + 1)) {
    line++;
    lineStart = at + 1;
  }
  return `${name}:${line}:${offset - lineStart + 1}`;
}
