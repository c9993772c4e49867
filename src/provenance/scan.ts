import { Matcher } from "./matcher.js";
import type { Form, Span, Tokeniser } from "./tokens.js";

/** The longest run of plain letters and digits in a phrase. Text that lacks it need not be cut into tokens. */
export function needleOf(tokens: readonly string[]): string {
  const runs = tokens.join(" ").match(/[a-z\d]+/g) ?? [];
  return runs.reduce((longest: string, run) => (run.length > longest.length ? run : longest), "");
}

/** Finds a phrase without an index, by cutting into tokens only the text from just before its needle. */
export function scan(form: Form, sought: readonly string[], needle: string, tokeniser: Tokeniser): Span | undefined {
  const { lower } = form;
  const { pattern, canonical } = tokeniser;
  // An escape in a link may hide the needle.
  const first = lower.includes("%") ? 0 : lower.indexOf(needle);
  if (first < 0) return undefined;
  const matcher = new Matcher(sought);
  const starts: number[] = [];
  // A token is at most two words long.
  pattern.lastIndex = tokeniser.spansText ? 0 : wordsBack(lower, first, 2 * sought.length + 1);
  for (let match = pattern.exec(lower); match; match = pattern.exec(lower)) {
    const end = pattern.lastIndex;
    starts.push(match.index);
    if (matcher.follow(canonical(match[0]))) return { start: starts[starts.length - sought.length] as number, end };
  }
  return undefined;
}

function wordsBack(text: string, from: number, words: number): number {
  const isSpace = (at: number): boolean => text[at] === " " || text[at] === "\n";
  let at = from;
  for (let passed = 0; passed < words && at > 0; ) if (isSpace(--at) && /\S/.test(text.charAt(at + 1))) passed++;
  return at;
}
