import { Passage, TextIndex } from "../../../core/provenance/text-index.js";
import { PIECES, unescaped } from "../../../core/provenance/tokens.js";
import { html, type Markup } from "./markup.js";

const SHOWN = 600;
const AROUND = 200;

/** Text, cut short. It has been masked already. */
export function shortened(text: string): string {
  return text.length <= SHOWN ? text : `${text.slice(0, SHOWN).replace(/\p{Surrogate}$/u, "")} …`;
}

/** An excerpt, with the value in bold where it stands there as the call spelled it. */
export function withValueMarked(excerpt: string, value: string): Markup {
  const at = excerpt.indexOf(value);
  return at < 0 ? html`${excerpt}` : html`${excerpt.slice(0, at)}<b>${value}</b>${excerpt.slice(at + value.length)}`;
}

/** The parts of a text around these excerpts, which are marked. Undefined when it holds none of them. */
export function highlighted(written: string, excerpts: Iterable<string>): Markup | undefined {
  // An excerpt is cut from a parsed field, so only its letters and digits are sure to be the same here.
  const index = new TextIndex<null>(PIECES);
  const passage = new Passage(unescaped(written), { isLiteral: true });
  index.add(passage, null);
  const found = [...excerpts].flatMap((excerpt) => index.find(excerpt.replace(/^…|…$/g, "")) ?? []);
  if (found.length === 0) return undefined;
  const text = passage.form(0);

  const parts: Markup[] = [];
  let shown = 0;
  for (const { start, end } of found.sort((a, b) => a.start - b.start)) {
    if (end <= shown) continue;
    const gap = text.slice(shown, start);
    const lead = shown > 0 ? gap.slice(0, AROUND) : "";
    const between = gap.length > 2 * AROUND ? `${lead} … ${gap.slice(-AROUND)}` : gap;
    parts.push(html`${between}<mark>${text.slice(Math.max(start, shown), end)}</mark>`);
    shown = end;
  }
  return html`${parts}${text.slice(shown, shown + AROUND)}${text.length > shown + AROUND && " …"}`;
}
