import { isBookkeeping } from "./coding.js";
import * as names from "./names.js";

/** Only a tool that returns a service's own records can have trusted fields. */
export function returnsRecords(tool: string): boolean {
  if (names.returnsDocument(tool) || isBookkeeping(tool)) return false;
  const verb = names.verbOf(tool);
  return verb === "look-up" || verb === "create" || (verb === "read" && /messages|inbox|mails/i.test(tool));
}

const KEY = /(?<![\w@.])([a-z_]\w{0,40})["']?:/gi;

/** Where a record's own fields stand: in one record, in a list of them, or in a list inside an envelope. */
export function trustedPaths(tool: string, results: readonly string[]): string[] {
  const keys = new Set<string>();
  // Cheaper than parsing, and a word that only looks like a key gives a path that leads nowhere.
  for (const text of results) for (const [, key] of text.matchAll(KEY)) keys.add(key as string);
  const fields = [...keys].filter(names.isRecordField);
  return [
    ...(names.listsNames(tool) ? ["*"] : []),
    ...fields.flatMap((key) => {
      const field = /^shared.?with$/i.test(key) ? `${key}.~` : key;
      return [field, `*.${field}`, `*.*.${field}`];
    }),
  ];
}
