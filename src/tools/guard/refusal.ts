import type { Decision } from "../../core/conversation/decision.js";
import { oneLine, quoted } from "../../core/text/printable.js";

/** A call that the guard did not let run. Its message is fit to show to the model. */
export class RefusedError extends Error {
  override readonly name = "RefusedError";

  constructor(
    message: string,
    /** `ask` when no yes was given. A deny without reasons means that the log could not be written. */
    readonly verdict: Decision,
  ) {
    super(message);
  }
}

/** `unanswered` says why an ask got no yes. */
export function refusalOf(tool: string, decision: Decision, unanswered: string): RefusedError {
  const codes = decision.reasons.length > 0 ? ` (${decision.reasons.join(", ")})` : "";
  const approval = decision.outcome === "ask" ? ` It needs a person's approval, and ${unanswered}.` : "";
  const message = `Boundary Lab refused ${quoted(tool)}${codes}: ${oneLine(decision.explanation)}.${approval}`;
  return new RefusedError(`${message} The call did not run.`, decision);
}
