import { unescaped } from "./escapes.js";
import type { Passage } from "./shelf.js";
import { type Sighting, TextIndex } from "./text-index.js";
import { WHOLE } from "./tokens.js";

const BEFORE = 160;
const AFTER = 80;
const LONGEST_MATCH = 200;

export type Mask = (text: string) => string;

/** Cuts the words around a value out of its passage. The passage is masked first: half a secret would go unrecognised. */
export class Excerpts {
  readonly #masked = new WeakMap<Passage, { text: string; index: TextIndex<null> } | null>();

  constructor(private readonly mask: Mask) {}

  of(sighting: Sighting<Passage>): string {
    const masked = this.#maskedCopy(sighting.source);
    if (!masked) return cut(sighting);
    const phrase = this.mask(sighting.text.slice(sighting.start, sighting.end));
    return cut(masked.index.find(phrase) ?? { text: masked.text, start: 0, end: 0 });
  }

  #maskedCopy(passage: Passage): { text: string; index: TextIndex<null> } | null {
    let copy = this.#masked.get(passage);
    if (copy !== undefined) return copy;
    const text = this.mask(unescaped(this.mask(passage.written)));
    copy = text === unescaped(passage.written) ? null : { text, index: new TextIndex<null>(WHOLE) };
    copy?.index.add(text, null);
    this.#masked.set(passage, copy);
    return copy;
  }
}

function cut({ text, start, end }: Omit<Sighting<unknown>, "source">): string {
  const from = Math.max(0, start - BEFORE);
  const matchEnd = Math.min(end, start + LONGEST_MATCH);
  const to = Math.min(text.length, matchEnd + AFTER);
  const before = text.slice(from, start);
  const after = text.slice(matchEnd, to);
  return [
    from > 0 ? `…${before.replace(/^\S*\s+/, "")}` : before,
    text.slice(start, matchEnd),
    to < text.length ? `${after.replace(/\s+\S*$/, "")}…` : after,
  ]
    .join("")
    .replace(/\s+/g, " ")
    .trim();
}
