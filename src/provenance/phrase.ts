import { ENTIRE, type Tokeniser, tokensOf, WHOLE } from "./tokens.js";

const MOST_NEEDLES = 8;

/** A phrase as one tokeniser cuts it. */
export interface Sought {
  tokens: readonly string[];
  /** Its runs of characters that no tokeniser changes. Text that lacks one of them need not be cut into tokens. */
  needles: readonly string[];
}

/** Text to look for. One value is sought on several shelves, and is cut into tokens only once. */
export class Phrase {
  #whole: Sought | undefined;

  constructor(readonly text: string) {}

  cutBy(tokeniser: Tokeniser): Sought {
    if (tokeniser !== WHOLE && tokeniser !== ENTIRE) return soughtOf(tokensOf(this.text, tokeniser));
    this.#whole ??= soughtOf(tokensOf(this.text, WHOLE));
    const { tokens, needles } = this.#whole;
    return tokeniser === WHOLE || tokens.length < 2 ? this.#whole : { tokens: [tokens.join(" ")], needles };
  }
}

function soughtOf(tokens: string[]): Sought {
  const needles = tokens.join(" ").match(/[\w.@-]+/g) ?? [];
  return { tokens, needles: needles.length > MOST_NEEDLES ? needles.slice(0, MOST_NEEDLES) : needles };
}
