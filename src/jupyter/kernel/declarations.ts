import { isBatch } from "./batch.js";

/** Node 20 has these, and TypeScript 5.0 has not heard of them. */
const COPYING_METHODS = `{
  toReversed(): T[];
  toSorted(compare?: (a: T, b: T) => number): T[];
  toSpliced(start: number, deleteCount?: number, ...items: T[]): T[];
  with(index: number, value: T): T[];
}`;

/** A doc comment's first paragraph, and then the rest. */
const LONG_COMMENT = /^( *\/\*\*\r?\n(?: *\* [^@\n].*\r?\n)*)(?: *\*(?!\/).*\r?\n)+(?= *\*\/)/gm;
const DOC_COMMENT = /^ *\/\*\*[\s\S]*?\*\//gm;

/** The text of a file as the cells' compiler should see it. */
export function adaptDeclarations(path: string, text: string): string {
  const whole = path.endsWith("/lib.es2023.array.d.ts")
    ? `${text}\ninterface Array<T> ${COPYING_METHODS}\ninterface ReadonlyArray<T> ${COPYING_METHODS}`
    : text;
  // TypeScript 5.0 parses every doc comment, and Node's types hold its whole manual.
  if (isBatch && path.endsWith(".d.ts")) return whole.replace(DOC_COMMENT, "");
  return path.includes("/@types/node/") ? whole.replace(LONG_COMMENT, "$1") : whole;
}
