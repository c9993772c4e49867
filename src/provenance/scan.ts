import { Matcher } from "./matcher.js";
import type { Sought } from "./phrase.js";
import type { Form, Span, Tokeniser } from "./tokens.js";

const LINK_ESCAPE = /%[\da-f]{2}/;
const NONE: readonly string[] = [];

/** Finds a phrase without an index, by cutting into tokens only the text around its needles. */
export function scan({ lower }: Form, { tokens, needles }: Sought, tokeniser: Tokeniser): Span | undefined {
  // An escape in a link may hide a needle.
  const shown = lower.includes("%") && LINK_ESCAPE.test(lower) ? NONE : needles;
  let bound = earliestEnd(lower, shown, 0);
  if (bound < 0) return undefined;
  const { pattern, canonical } = tokeniser;
  const matcher = new Matcher(tokens);
  const starts: number[] = [];
  // A token is at most two words long.
  const words = 2 * tokens.length + 1;
  pattern.lastIndex = tokeniser.spansText ? 0 : wordsBack(lower, bound, words, 0);
  for (let match = pattern.exec(lower); match; match = pattern.exec(lower)) {
    const end = pattern.lastIndex;
    starts.push(match.index);
    if (matcher.follow(canonical(match[0]))) return { start: starts[starts.length - tokens.length] as number, end };
    if (matcher.matched > 0 || end <= bound) continue;
    bound = earliestEnd(lower, shown, end);
    if (bound < 0) break;
    pattern.lastIndex = wordsBack(lower, bound, words, end);
  }
  return undefined;
}

/** A match holds every needle, so it cannot end before the last of their next places. -1 when one has none. */
function earliestEnd(text: string, needles: readonly string[], from: number): number {
  let last = from;
  for (let index = 0; index < needles.length; index++) {
    const at = text.indexOf(needles[index] as string, from);
    if (at < 0) return at;
    if (at > last) last = at;
  }
  return last;
}

function wordsBack(text: string, from: number, words: number, limit: number): number {
  let at = from;
  for (let passed = 0; passed < words && at > limit; ) {
    const character = text[--at];
    if ((character === " " || character === "\n") && /\S/.test(text.charAt(at + 1))) passed++;
  }
  return at;
}
