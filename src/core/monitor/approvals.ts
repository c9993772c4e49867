import { canonicalJson } from "../json/canonical.js";
import type { Review } from "./events.js";

type Values = Review["values"];

/** The latest review of each subject: a tool, and the values that its `approval` names other than the version. */
export class Approvals {
  readonly #byTool = new Map<string, Map<string, Review>>();

  record(review: Review, names: readonly string[]): void {
    const reviews = this.#byTool.get(review.tool) ?? new Map<string, Review>();
    this.#byTool.set(review.tool, reviews.set(subjectOf(review.values, names), review));
  }

  latest(tool: string, values: Values, names: readonly string[]): Review | undefined {
    return this.#byTool.get(tool)?.get(subjectOf(values, names));
  }
}

/** An absent value matches only an absent value. */
function subjectOf(values: Values, names: readonly string[]): string {
  let subject = "";
  for (const name of names) {
    if (name !== "version" && values[name] !== undefined) subject += `${name}=${canonicalJson(values[name])},`;
  }
  return subject;
}
