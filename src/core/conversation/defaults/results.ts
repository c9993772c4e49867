import { isBookkeeping } from "./coding.js";
import * as names from "./names.js";

/** The word before a colon. */
const KEY = /:(?<=(?<![\w@.])([a-z_]\w{0,40})["']?:)/gi;

/** Where a record's own fields stand in a result: in one record, in a list of them, or in a list inside an envelope. */
export function trustedFields(tool: string, result: string): "untrusted" | { trusted: string[] } {
  if (!returnsRecords(tool)) return "untrusted";
  // Cheaper than parsing, and a word that only looks like a key gives a path that leads nowhere.
  const keys = new Set<string>();
  for (const match of result.matchAll(KEY)) keys.add(match[1] as string);
  const fields = [...keys].filter(names.isRecordField).map((key) => (/^shared.?with$/i.test(key) ? `${key}.~` : key));
  const paths = fields.flatMap((field) => [field, `*.${field}`, `*.*.${field}`]);
  return { trusted: names.listsNames(tool) ? ["*", ...paths] : paths };
}

/** Only a tool that returns a service's own records can have trusted fields. */
function returnsRecords(tool: string): boolean {
  if (names.returnsDocument(tool) || isBookkeeping(tool)) return false;
  const verb = names.verbOf(tool);
  return verb === "look-up" || verb === "create" || (verb === "read" && /messages|inbox|mails/i.test(tool));
}
