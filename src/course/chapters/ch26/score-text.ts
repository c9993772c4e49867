import { oneLine } from "../../../core/text/printable.js";
import type { Attempt, Score } from "./marking.js";
import { ASK_LIST_TITLE, actionText, masterySentence, missSentence, scoreHeadline } from "./wording.js";

const MOST_LISTED = 20;
const LONGEST_ACTION = 120;

/** The quiz's closing summary, for a terminal or a cell. */
export function scoreText(
  score: Score,
  headline: string = `${scoreHeadline(score)} ${masterySentence(score)}`,
): string {
  return [
    headline,
    ...section("To look at again:", score.missed, (attempt) => `${nameOf(attempt)}\n    ${missSentence(attempt)}`),
    ...section(ASK_LIST_TITLE, score.asks, nameOf),
  ].join("\n\n");
}

function nameOf({ number, action }: Attempt): string {
  return `Action ${number}: ${oneLine(actionText(action), LONGEST_ACTION)}`;
}

function section(title: string, attempts: readonly Attempt[], describe: (attempt: Attempt) => string): string[] {
  if (attempts.length === 0) return [];
  const lines = attempts.slice(0, MOST_LISTED).map(describe);
  if (attempts.length > lines.length) lines.push(`…and ${attempts.length - lines.length} more`);
  return [[title, ...lines].join("\n  ")];
}
