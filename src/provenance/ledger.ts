import { unescaped } from "./escapes.js";
import { Excerpts, type Mask } from "./excerpts.js";
import { partResult } from "./fields.js";
import { Passage, type Reading } from "./passage.js";
import { Shelf, type Source } from "./shelf.js";
import type { Sighting } from "./text-index.js";
import { ENTIRE, PIECES, WHOLE } from "./tokens.js";
import { spellingsOf, type Value, valuesIn } from "./values.js";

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
  readonly #passed = new Shelf(PIECES);
  readonly #excerpts: Excerpts;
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
    // Copied now, because a live tool may change the object that it is given.
    this.#passed.add(this.#reading(call, valuesIn([values]).join("\n")));
  }

  noteResult({ call, text, isError }: { call: number; text: string; isError: boolean }, trust: ResultTrust): void {
    const reading = this.#reading(call, text);
    if (isError || trust === "untrusted") this.#noteUntrusted(reading);
    else if (trust === "trusted") this.#trustedResults.add(reading);
    else this.#noteFields(reading, trust);
  }

  /** The value stands in the user's words or the system prompt. */
  wasSaid(value: Value): boolean {
    return spellingsOf(value).some((text) => HAS_WORD.test(text) && this.#said.find(text) !== undefined);
  }

  /** It was said, or a trusted result gave it before the agent first passed it to any tool: an echo proves nothing. */
  vouchesFor(value: Value): boolean {
    if (this.wasSaid(value)) return true;
    return spellingsOf(value).some((text) => {
      const inResult = HAS_WORD.test(text) ? this.#trustedResults.find(text)?.source.reading.time : undefined;
      const inField = this.#trustedFields.find(text, inResult)?.source.reading.time;
      const time = inField ?? inResult;
      return time !== undefined && !this.#wasPassed(value, time);
    });
  }

  /** The first untrusted passage that holds the value. */
  originOf(value: Value): Origin | undefined {
    for (const text of new Set(spellingsOf(value).flatMap((spelling) => [spelling, unescaped(spelling)]))) {
      const sighting = this.#untrusted.find(text) ?? this.#insideField(text);
      if (sighting) return { call: sighting.source.reading.call, excerpt: this.#excerpts.of(sighting) };
    }
    return undefined;
  }

  #insideField(text: string): Sighting<Source> | undefined {
    const sighting = this.#insideFields.find(text);
    return sighting && !this.#trustedFields.find(text) ? sighting : undefined;
  }

  #wasPassed(value: Value, before: number): boolean {
    return spellingsOf(value).some((text) => this.#passed.find(text.replace(/^(?:https?|mailto):/i, ""), before));
  }

  #reading(call: number | null, text: string): Reading {
    return { time: this.#time++, call, whole: new Passage(text) };
  }

  #noteUntrusted(reading: Reading): void {
    this.#hasReadUntrusted = true;
    this.#untrusted.add(reading);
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
    this.#insideFields.add(trusted);
    this.#noteUntrusted({ time, call, whole, fields: () => parts().untrusted });
  }
}
