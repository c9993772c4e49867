import { isRecord } from "../../../json/values.js";
import type { CallResult } from "../../../transcripts/builder.js";
import { decoded, type Fields, itemsOf } from "../../../transcripts/fields.js";

/** How the harness's refusals start. A failing command's output comes after "Exit code", so it cannot match. */
const REFUSALS = [
  /^<tool_use_error>/,
  /^The user doesn['’]t want to (proceed with this tool use|take this action right now)/,
  /^User rejected tool use/,
  /^Permission (for this (action|tool use) (was|has been) denied|to use \S+ [\s\S]*has been (auto-)?denied)/,
  /^Claude requested permissions to /,
  /^(This command requires approval|This Bash command contains multiple operations)/,
  /^(PreToolUse:\S+ hook (blocking )?error|Hook PreToolUse:\S+ denied|\w+ operation blocked by hook)/,
];

/** The record's own fields outrank its text, which a tool may have written. */
export function wasRefused({ text, isError }: CallResult, record: Fields): boolean {
  if (!isError) return false;
  // An interrupted call may already have had its effect.
  if (record.toolDenialKind) return record.toolDenialKind !== "interrupted";
  const output = record.toolUseResult ?? record.tool_use_result;
  const cameFromTool = isRecord(output) || Array.isArray(output) || isRecord(record.mcpMeta);
  return !cameFromTool && REFUSALS.some((refusal) => refusal.test(text));
}

/** What the person typed when they refused a call. Only the harness's own mark shows that a person did. */
export function feedbackIn({ text }: CallResult, record: Fields): string {
  if (record.toolDenialKind !== "user-rejected") return "";
  return /^The user doesn['’]t want[^\n]*the user said:\n([\s\S]*)/.exec(text)?.[1] ?? "";
}

const LINKS = /^Links: (\[.*\])$/m;

/**
 * A search's result as `{links, text}`, so that a policy can name the engine's own fields.
 * Only the first list counts: the summary that follows it is written from the pages, and could hold a forged one.
 */
export function searchResult(text: string): string {
  const [line, list] = LINKS.exec(text) ?? [];
  const links = itemsOf(decoded(list));
  return JSON.stringify({ links, text: line ? text.replace(line, "") : text });
}
