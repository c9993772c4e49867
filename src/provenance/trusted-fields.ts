import { tokensOf, WHOLE } from "./tokens.js";

/** The whole values of trusted fields. A result is parsed only when those before it do not hold the value sought. */
export class TrustedFields {
  readonly #results: { time: number; values(): readonly string[] }[] = [];
  readonly #firstSeen = new Map<string, number>();
  #opened = 0;

  add(time: number, values: () => readonly string[]): void {
    this.#results.push({ time, values });
  }

  /** When a field first held exactly this value. */
  firstTime(value: string): number | undefined {
    const key = keyOf(value);
    while (!this.#firstSeen.has(key)) {
      const result = this.#results[this.#opened];
      if (!result) break;
      this.#opened++;
      for (const held of result.values().map(keyOf)) {
        if (!this.#firstSeen.has(held)) this.#firstSeen.set(held, result.time);
      }
    }
    return this.#firstSeen.get(key);
  }
}

function keyOf(value: string): string {
  return tokensOf(value, WHOLE).join(" ");
}
