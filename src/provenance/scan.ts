import { Matcher } from "./matcher.js";
import type { Sought } from "./phrase.js";
import type { Form, Span, Tokeniser } from "./tokens.js";

const LINK_ESCAPE = /%[\da-f]{2}/;

/** Finds a phrase without an index, by cutting into tokens only the text from just before its needles. */
export function scan(form: Form, { tokens: sought, needles }: Sought, tokeniser: Tokeniser): Span | undefined {
  const { lower } = form;
  const { pattern, canonical } = tokeniser;
  // A match holds every needle, so it cannot end before the last of their first places.
  let first = 0;
  for (let index = 0; index < needles.length && first >= 0; index++) {
    const at = lower.indexOf(needles[index] as string);
    first = at < 0 ? at : Math.max(first, at);
  }
  // An escape in a link may hide a needle.
  if (lower.includes("%") && LINK_ESCAPE.test(lower)) first = 0;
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
