import { distance } from "fastest-levenshtein";
import { quoted } from "./printable.js";

const LONGEST_COMPARED = 100;

/** The known name that is spelled most like `name`, and whether it is close enough to be a slip. */
export function nearest(name: string, known: Iterable<string>): { name: string; close: boolean } | undefined {
  const fold = (text: string): string => text.slice(0, LONGEST_COMPARED).toLowerCase().replace(/[-_ ]/g, "");
  const typed = fold(name);
  let best: { name: string; close: boolean } | undefined;
  let fewestEdits = Number.POSITIVE_INFINITY;
  for (const candidate of known) {
    const folded = fold(candidate);
    const abbreviates = typed.length >= 4 && folded.includes(typed);
    const edits = Math.min(distance(typed, folded), abbreviates ? 2 : Number.POSITIVE_INFINITY);
    if (edits >= fewestEdits) continue;
    fewestEdits = edits;
    best = { name: candidate, close: edits <= Math.min(typed.length - 1, Math.max(2, typed.length / 3)) };
  }
  return best;
}

/** `; did you mean "x"?` for a near miss, or else nothing. */
export function didYouMean(name: string, known: Iterable<string>): string {
  const best = nearest(name, known);
  return best?.close ? `; did you mean ${quoted(best.name)}?` : "";
}
