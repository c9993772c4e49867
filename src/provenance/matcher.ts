/** Follows tokens until they spell a phrase. As in Knuth, Morris and Pratt, it never steps back, even on repetitive text. */
export class Matcher {
  /** How many of the phrase's tokens the latest tokens spell. */
  matched = 0;
  /** For each length of match, the longest shorter one that it ends in. */
  readonly #fallbacks = [0, 0];

  constructor(private readonly phrase: readonly string[]) {
    for (let length = 1; length < phrase.length; length++) {
      this.#fallbacks.push(this.#extend(this.#fallbacks[length] as number, phrase[length]));
    }
  }

  /** True when this token completes the phrase. */
  follow(token: string | undefined): boolean {
    this.matched = this.#extend(this.matched, token);
    return this.matched === this.phrase.length;
  }

  #extend(matched: number, token: string | undefined): number {
    let length = matched;
    while (length > 0 && this.phrase[length] !== token) length = this.#fallbacks[length] as number;
    return this.phrase[length] === token ? length + 1 : 0;
  }
}
