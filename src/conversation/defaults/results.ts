import { remembered } from "../../input/remembered.js";
import { isBookkeeping } from "./coding.js";
import * as names from "./names.js";
import type { Usage } from "./survey.js";

/** Claude Code's. The engine lists each link, and following one as it stands carries nothing away. */
const WEB_SEARCH = "WebSearch";

/** Only a tool that returns a service's own records can have trusted fields. */
export function returnsRecords(tool: string, { isCoding }: Usage): boolean {
  if (tool === WEB_SEARCH) return isCoding;
  if (names.returnsDocument(tool) || isBookkeeping(tool, isCoding)) return false;
  const verb = names.verbOf(tool);
  return verb === "look-up" || verb === "create" || (verb === "read" && /messages|inbox|mails/i.test(tool));
}

// Looking back from each colon is cheaper than trying each word.
const KEY = /:(?<=(?<![\w@.])([a-z_]\w{0,40})["']?:)/gi;

/** Where a record's own fields stand: in one record, in a list of them, or in a list inside an envelope. */
export function trustedPaths(tool: string, results: readonly string[]): string[] {
  if (tool === WEB_SEARCH) return ["links.*.url"];
  const keys = new Set<string>();
  // Cheaper than parsing, and a word that only looks like a key gives a path that leads nowhere.
  for (const text of results) {
    for (let match = KEY.exec(text); match; match = KEY.exec(text)) keys.add(match[1] as string);
  }
  const paths = [...remembered(pathsByTool, tool, pathsOfList)];
  for (const key of keys) paths.push(...remembered(pathsByKey, key, pathsOfField));
  return paths;
}

// These follow from names alone.
const pathsByTool = new Map<string, string[]>();
const pathsByKey = new Map<string, string[]>();

function pathsOfList(tool: string): string[] {
  return names.listsNames(tool) ? ["*"] : [];
}

function pathsOfField(key: string): string[] {
  if (!names.isRecordField(key)) return [];
  const field = /^shared.?with$/i.test(key) ? `${key}.~` : key;
  return [field, `*.${field}`, `*.*.${field}`];
}
