import { unescaped } from "./escapes.js";
import { type Sighting, TextIndex } from "./text-index.js";
import type { Tokeniser } from "./tokens.js";

/** Text that entered the conversation. */
export interface Reading {
  /** Its place in the order of everything that the ledger has noted. */
  time: number;
  /** The call whose result it is, or null. */
  call: number | null;
  passages(): readonly string[];
}

/** A passage as it was written, and what it is part of. */
export interface Passage {
  written: string;
  reading: Reading;
}

/** Readings of one kind, in order. Each is opened only when a search has found nothing in those before it. */
export class Shelf {
  readonly #index: TextIndex<Passage>;
  readonly #readings: Reading[] = [];
  #opened = 0;

  constructor(tokeniser: Tokeniser) {
    this.#index = new TextIndex(tokeniser);
  }

  add(reading: Reading): void {
    this.#readings.push(reading);
  }

  /** The first place where the phrase stands, if that is earlier than `before`. */
  find(phrase: string, before: number = Number.POSITIVE_INFINITY): Sighting<Passage> | undefined {
    let sighting = this.#index.find(phrase);
    while (!sighting && this.#openMore(phrase.length, before)) sighting = this.#index.find(phrase);
    return sighting && sighting.source.reading.time < before ? sighting : undefined;
  }

  /** Opens at least as much text as the phrase is long, so that searching again costs no more than the opening did. */
  #openMore(length: number, before: number): boolean {
    const first = this.#opened;
    for (let opened = 0; opened <= length; this.#opened++) {
      const reading = this.#readings[this.#opened];
      if (!reading || reading.time >= before) break;
      for (const written of reading.passages()) {
        // A backslash may be an escape, or part of a Windows path, so both readings are kept.
        for (const text of new Set([unescaped(written), written])) this.#index.add(text, { written, reading });
        opened += written.length;
      }
    }
    return this.#opened > first;
  }
}
