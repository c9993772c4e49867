/** Node 20 has these, and TypeScript 5.0 has not heard of them. */
const COPYING_METHODS = `{
  toReversed(): T[];
  toSorted(compare?: (a: T, b: T) => number): T[];
  toSpliced(start: number, deleteCount?: number, ...items: T[]): T[];
  with(index: number, value: T): T[];
}`;

/** A doc comment's first paragraph, and then the rest. */
const LONG_COMMENT = /^( *\/\*\*\r?\n(?: *\* [^@\n].*\r?\n)*)(?: *\*(?!\/).*\r?\n)+(?= *\*\/)/gm;

/** The text of a file as the cells' compiler should see it. */
export function adaptDeclarations(path: string, text: string): string {
  // Node's types hold its whole manual. Parsing that is a third of start-up, and a tooltip is better without it.
  if (path.includes("/@types/node/")) return text.replace(LONG_COMMENT, "$1");
  if (!path.endsWith("/lib.es2023.array.d.ts")) return text;
  return `${text}\ninterface Array<T> ${COPYING_METHODS}\ninterface ReadonlyArray<T> ${COPYING_METHODS}`;
}
