import type { Passage, Reading } from "./passage.js";
import type { Phrase, Sought } from "./phrase.js";
import { scan } from "./scan.js";
import { type Sighting, TextIndex } from "./text-index.js";
import type { Tokeniser } from "./tokens.js";

/** Where a phrase was read. */
export type Source = { passage: Passage; reading: Reading };

/** Most conversations ask only a few questions, and an index costs about as much to build as this many scans. */
const SCANS = 24;

/** Readings of one kind, in order. Each is parsed and indexed only when those before it did not hold a phrase. */
export class Shelf {
  readonly #readings: Reading[] = [];
  #index: TextIndex<Source> | undefined;
  #indexed = 0;

  constructor(
    private readonly tokeniser: Tokeniser,
    private scansLeft: number = SCANS,
  ) {}

  add(reading: Reading): void {
    this.#readings.push(reading);
  }

  /** The first place where the phrase stands, if that is earlier than `before`. */
  find(phrase: Phrase, before: number = Number.POSITIVE_INFINITY): Sighting<Source> | undefined {
    if (this.#readings.length === 0) return undefined;
    const sought = phrase.cutBy(this.tokeniser);
    if (sought.tokens.length === 0) return undefined;
    return this.scansLeft-- > 0 ? this.#scan(sought, before) : this.#lookUp(sought.tokens, before);
  }

  #scan(sought: Sought, before: number): Sighting<Source> | undefined {
    for (const reading of this.#readings) {
      if (reading.time >= before) break;
      if (reading.fields && !reading.whole.mayHold(sought.needles)) continue;
      for (const passage of passagesOf(reading)) {
        for (const form of passage.forms) {
          const span = scan(form, sought, this.tokeniser);
          if (span) return { source: { passage, reading }, text: form.text, start: span.start, end: span.end };
        }
      }
    }
    return undefined;
  }

  #lookUp(sought: readonly string[], before: number): Sighting<Source> | undefined {
    this.#index ??= new TextIndex(this.tokeniser);
    let sighting = this.#index.find(sought);
    while (!sighting && this.#indexMore(this.#index, before)) sighting = this.#index.find(sought);
    return sighting && sighting.source.reading.time < before ? sighting : undefined;
  }

  #indexMore(index: TextIndex<Source>, before: number): boolean {
    const reading = this.#readings[this.#indexed];
    if (!reading || reading.time >= before) return false;
    this.#indexed++;
    for (const passage of passagesOf(reading)) for (const form of passage.forms) index.add(form, { passage, reading });
    return true;
  }
}

function passagesOf({ whole, fields }: Reading): readonly Passage[] {
  return fields ? fields() : [whole];
}
