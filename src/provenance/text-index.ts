import { Matcher } from "./matcher.js";
import type { Form, Span, Tokeniser } from "./tokens.js";

/** Where a phrase stands. The span counts in `text`. */
export interface Sighting<Source> extends Span {
  source: Source;
  text: string;
}

/** The positions at which one sequence of tokens starts, oldest first. */
interface Branch {
  positions: number[];
  /** How many of them have been handed on to `next`. */
  sorted: number;
  next?: Map<string, Branch>;
}

/** Past this many tokens a phrase is compared directly, so that repetitive text cannot blow the tree up. */
const DEEPEST = 12;

/**
 * Finds the first passage that holds a phrase. It is a suffix tree that grows only along the phrases asked for, so a
 * search costs the phrase's length plus the text that is new since the last one, however long the history is.
 */
export class TextIndex<Source> {
  readonly #tokens: string[] = [];
  readonly #starts: number[] = [];
  readonly #ends: number[] = [];
  readonly #passages: { source: Source; text: string; first: number }[] = [];
  readonly #root = new Map<string, Branch>();

  constructor(private readonly tokeniser: Tokeniser) {}

  add({ text, lower }: Form, source: Source): void {
    const { pattern, canonical } = this.tokeniser;
    this.#passages.push({ source, text, first: this.#tokens.length });
    pattern.lastIndex = 0;
    for (let match = pattern.exec(lower); match; match = pattern.exec(lower)) {
      const token = canonical(match[0]);
      file(this.#root, token, this.#tokens.length);
      this.#tokens.push(token);
      this.#starts.push(match.index);
      this.#ends.push(pattern.lastIndex);
    }
    // No phrase holds a space as a token, so none runs on into the next passage.
    this.#tokens.push(" ");
    this.#starts.push(0);
    this.#ends.push(0);
  }

  find(sought: readonly string[]): Sighting<Source> | undefined {
    let branch = this.#root.get(sought[0] ?? " ");
    for (let depth = 1; branch && depth < Math.min(sought.length, DEEPEST); depth++) {
      branch = this.#grow(branch, depth).get(sought[depth] as string);
    }
    const position = branch && this.#firstComplete(branch.positions, sought);
    return position === undefined ? undefined : this.#sighting(position, sought.length);
  }

  #firstComplete(positions: readonly number[], sought: readonly string[]): number | undefined {
    const matcher = new Matcher(sought);
    let at = 0;
    for (const position of positions) {
      if (position < at) continue;
      at = position;
      do {
        if (matcher.follow(this.#tokens[at++])) return at - sought.length;
      } while (matcher.matched > 0);
    }
    return undefined;
  }

  #grow(branch: Branch, depth: number): Map<string, Branch> {
    branch.next ??= new Map();
    for (; branch.sorted < branch.positions.length; branch.sorted++) {
      const position = branch.positions[branch.sorted] as number;
      file(branch.next, this.#tokens[position + depth] as string, position);
    }
    return branch.next;
  }

  #sighting(position: number, length: number): Sighting<Source> | undefined {
    let [low, high] = [0, this.#passages.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((this.#passages[middle]?.first ?? 0) <= position) low = middle;
      else high = middle - 1;
    }
    const passage = this.#passages[low];
    if (!passage) return undefined;
    const { source, text } = passage;
    return { source, text, start: this.#starts[position] as number, end: this.#ends[position + length - 1] as number };
  }
}

function file(branches: Map<string, Branch>, token: string, position: number): void {
  const branch = branches.get(token);
  if (branch) branch.positions.push(position);
  else branches.set(token, { positions: [position], sorted: 0 });
}
