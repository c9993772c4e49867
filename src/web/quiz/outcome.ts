import { OUTCOME_NAMES } from "../../chapters/ch26/marking.js";
import type { Outcome } from "../../permissions/outcome.js";
import { element } from "./dom.js";

/** The word carries the meaning; the colour only repeats it. */
export function outcomeLabel(outcome: Outcome): HTMLElement {
  return element("span", { class: `outcome ${outcome}` }, OUTCOME_NAMES[outcome]);
}
