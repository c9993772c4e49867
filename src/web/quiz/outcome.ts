import type { Outcome } from "../../core/permissions/outcome.js";
import { OUTCOME_NAMES } from "../../course/chapters/ch26/marking.js";
import { element } from "./dom.js";

/** The word carries the meaning; the colour only repeats it. */
export function outcomeLabel(outcome: Outcome): HTMLElement {
  return element("span", { class: `outcome ${outcome}` }, OUTCOME_NAMES[outcome]);
}
