import { unescaped } from "./escapes.js";
import type { Passage } from "./passage.js";
import type { Source } from "./shelf.js";
import { type Sighting, TextIndex } from "./text-index.js";
import { formOf, type Span, tokensOf, WHOLE } from "./tokens.js";

const BEFORE = 160;
const AFTER = 80;
const LONGEST_MATCH = 200;

export type Mask = (text: string) => string;

/** Null where there was nothing to mask. */
type MaskedCopy = { text: string; index: TextIndex<null> } | null;

/** Cuts the words around a value out of its passage. The passage is masked first: half a secret would go unrecognised. */
export class Excerpts {
  readonly #masked = new Map<Passage, MaskedCopy>();

  constructor(private readonly mask: Mask) {}

  of(sighting: Sighting<Source>): string {
    const { passage } = sighting.source;
    if (!this.#masked.has(passage)) this.#masked.set(passage, this.#maskedCopy(passage));
    const masked = this.#masked.get(passage);
    if (!masked) return cut(sighting.text, sighting);
    const sought = tokensOf(this.mask(sighting.text.slice(sighting.start, sighting.end)), WHOLE);
    return cut(masked.text, masked.index.find(sought) ?? { start: 0, end: 0 });
  }

  /** Decoding can both hide a secret and reveal one, so the text is masked on either side of it. */
  #maskedCopy({ written, forms }: Passage): MaskedCopy {
    const hidden = this.mask(written);
    if (hidden === written && forms.every(({ text }) => text === written || this.mask(text) === text)) return null;
    const form = formOf(this.mask(formOf(unescaped(hidden)).text));
    const index = new TextIndex<null>(WHOLE);
    index.add(form, null);
    return { text: form.text, index };
  }
}

function cut(text: string, { start, end }: Span): string {
  const from = Math.max(0, start - BEFORE);
  const matchEnd = Math.min(end, start + LONGEST_MATCH);
  const to = Math.min(text.length, matchEnd + AFTER);
  const before = text.slice(from, start);
  const after = text.slice(matchEnd, to);
  const opening = from > 0 ? `…${before.replace(/^\S*\s+/, "")}` : before;
  const closing = to < text.length ? `${after.replace(/\s+\S*$/, "")}…` : after;
  return (opening + text.slice(start, matchEnd) + closing).replace(/\s{2,}|[^\S ]/g, " ").trim();
}
