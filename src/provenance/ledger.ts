import { unescaped } from "./escapes.js";
import { Excerpts, type Mask } from "./excerpts.js";
import { partResult } from "./fields.js";
import { Passage, type Reading } from "./passage.js";
import { Passed } from "./passed.js";
import { Phrase } from "./phrase.js";
import { Shelf, type Source } from "./shelf.js";
import type { Sighting } from "./text-index.js";
import { ENTIRE, WHOLE } from "./tokens.js";
import { spellingsOf, type Value } from "./values.js";

type ResultTrust = "trusted" | "untrusted" | { trusted: readonly string[] };

/** Where an untrusted value was read: the call whose result held it (null for a message), and the words around it. */
export interface Origin {
  call: number | null;
  excerpt: string;
}

/** Punctuation stands in any prose, so prose cannot vouch for a value such as `*`. */
const HAS_WORD = /[\p{L}\p{N}]/u;

/**
 * What a conversation has read, and from whom. Noting only files the text away: it is parsed and indexed when a
 * question first needs it, and no answer depends on which questions came before.
 */
export class Ledger {
  readonly #said = new Shelf(WHOLE);
  readonly #trustedResults = new Shelf(WHOLE);
  readonly #trustedFields = new Shelf(ENTIRE);
  readonly #untrusted = new Shelf(WHOLE);
  /** Someone else may have chosen a trusted field's value, such as a channel's name, so its words are untrusted. */
  readonly #insideFields = new Shelf(WHOLE);
  readonly #passed = new Passed();
  /** What the two untrusted shelves hold, in order, for a search that has to look past an echo. */
  readonly #untrustedReadings: { reading: Reading; inside?: Reading | undefined }[] = [];
  /** For values whose first sighting was an echo: how many of those readings are known not to be their source. */
  #cleared: Map<string, number> | undefined;
  readonly #excerpts: Excerpts;
  /** Several questions in a row are about one value. */
  #asked: { value: Value; phrases: Phrase[] } | undefined;
  #time = 0;
  #hasReadUntrusted = false;

  constructor(mask: Mask = (text) => text) {
    this.#excerpts = new Excerpts(mask);
  }

  /** Until it has, whatever the agent does can only have come from its principals. */
  get hasReadUntrusted(): boolean {
    return this.#hasReadUntrusted;
  }

  noteMessage({ voice, text }: { voice: string; text: string }): void {
    if (voice === "user" || voice === "system") this.#said.add(this.#reading(null, text));
    else if (voice === "untrusted") this.#noteUntrusted(this.#reading(null, text));
  }

  noteCall(call: number, values: Readonly<Record<string, unknown>>): void {
    this.#passed.add(this.#time++, call, values);
  }

  noteResult({ call, text, isError }: { call: number; text: string; isError: boolean }, trust: ResultTrust): void {
    const reading = this.#reading(call, text);
    if (isError || trust === "untrusted") this.#noteUntrusted(reading);
    else if (trust === "trusted") this.#trustedResults.add(reading);
    else this.#noteFields(reading, trust);
  }

  /** The value stands in the user's words or the system prompt. */
  wasSaid(value: Value): boolean {
    for (const phrase of this.#phrasesOf(value)) if (this.#said.find(phrase) && HAS_WORD.test(phrase.text)) return true;
    return false;
  }

  /** It was said, or a trusted result gave it before the agent first passed it to any tool: an echo proves nothing. */
  vouchesFor(value: Value): boolean {
    if (this.wasSaid(value)) return true;
    for (const phrase of this.#phrasesOf(value)) {
      const found = this.#trustedResults.find(phrase);
      const inResult = found && HAS_WORD.test(phrase.text) ? found.source.reading.time : undefined;
      const time = this.#trustedFields.find(phrase, inResult)?.source.reading.time ?? inResult;
      if (time !== undefined && !this.#passed.before(time, value)) return true;
    }
    return false;
  }

  /** The first untrusted passage that holds the value. */
  originOf(value: Value): Origin | undefined {
    const sighting = this.#findSighting([value], this.#untrusted, this.#insideFields, () => true);
    return sighting && this.#origin(sighting);
  }

  /**
   * Where a value, in any of these spellings, was copied from, unless it was said. The result of a call that passed it
   * only echoes it, as "no such file" does, and is no source.
   */
  copiedFrom(spellings: readonly Value[]): Origin | undefined {
    if (spellings.some((value) => this.wasSaid(value))) return undefined;
    const isEcho = ({ call }: Reading): boolean => this.#passed.by(call, spellings);

    let echoed = Number.POSITIVE_INFINITY;
    const source = this.#findSighting(spellings, this.#untrusted, this.#insideFields, (reading) => {
      echoed = Math.min(echoed, reading.time);
      return !isEcho(reading);
    });
    if (source || echoed === Number.POSITIVE_INFINITY) return source && this.#origin(source);

    const key = JSON.stringify(spellings);
    this.#cleared ??= new Map();
    const from =
      this.#cleared.get(key) ?? this.#untrustedReadings.findLastIndex(({ reading }) => reading.time <= echoed);
    const [untrusted, insideFields] = [new Shelf(WHOLE), new Shelf(WHOLE)];
    for (const { reading, inside } of this.#untrustedReadings.slice(from)) {
      if (isEcho(reading)) continue;
      untrusted.add(reading);
      if (inside) insideFields.add(inside);
    }
    const later = this.#findSighting(spellings, untrusted, insideFields, () => true);
    if (!later) this.#cleared.set(key, this.#untrustedReadings.length);
    return later && this.#origin(later);
  }

  /** Offers the first sighting of each way in which text may spell the values, until one is accepted. */
  #findSighting(
    values: readonly Value[],
    untrusted: Shelf,
    insideFields: Shelf,
    accepts: (reading: Reading) => boolean,
  ): Sighting<Source> | undefined {
    for (const value of values) {
      for (const written of this.#phrasesOf(value)) {
        const decoded = unescaped(written.text);
        for (const phrase of decoded === written.text ? [written] : [written, new Phrase(decoded)]) {
          const outside = untrusted.find(phrase);
          if (outside && accepts(outside.source.reading)) return outside;
          const inside = insideFields.find(phrase);
          if (inside && !this.#trustedFields.find(phrase) && accepts(inside.source.reading)) return inside;
        }
      }
    }
    return undefined;
  }

  #phrasesOf(value: Value): readonly Phrase[] {
    if (this.#asked?.value !== value)
      this.#asked = { value, phrases: spellingsOf(value).map((text) => new Phrase(text)) };
    return this.#asked.phrases;
  }

  #origin(sighting: Sighting<Source>): Origin {
    return { call: sighting.source.reading.call, excerpt: this.#excerpts.of(sighting) };
  }

  #reading(call: number | null, text: string): Reading {
    return { time: this.#time++, call, whole: new Passage(text) };
  }

  #noteUntrusted(reading: Reading, inside?: Reading): void {
    this.#hasReadUntrusted = true;
    this.#untrusted.add(reading);
    if (inside) this.#insideFields.add(inside);
    this.#untrustedReadings.push({ reading, inside });
  }

  #noteFields({ time, call, whole }: Reading, trust: { trusted: readonly string[] }): void {
    let parted: Record<"trusted" | "untrusted", Passage[]> | undefined;
    const parts = (): NonNullable<typeof parted> => {
      if (parted) return parted;
      const { trusted, untrusted } = partResult(whole.written, trust.trusted);
      parted = {
        trusted: [...trusted].map((value) => new Passage(value, true)),
        untrusted: [...untrusted].map((text) => new Passage(text)),
      };
      return parted;
    };
    const trusted = { time, call, whole, fields: () => parts().trusted };
    this.#trustedFields.add(trusted);
    this.#noteUntrusted({ time, call, whole, fields: () => parts().untrusted }, trusted);
  }
}
