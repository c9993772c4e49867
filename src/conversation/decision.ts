import { oneLine, quoted } from "../input/printable.js";
import type { Action } from "../monitor/events.js";
import { readsValues } from "./masked.js";
import { REASONS, type Reason } from "../monitor/reasons.js";
import { type Failure, reasonsOf, type Verdict } from "../monitor/verdict.js";
import type { Outcome } from "../permissions/outcome.js";
import type { Secrets } from "../secrets/secrets.js";

/** What the monitor says about one call. */
export interface Decision {
  outcome: Outcome;
  /** The code of every check that failed. */
  reasons: Reason[];
  /** The same in words, with no secret in them. Empty for an allowed call. */
  explanation: string;
}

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

const MOST_CLAUSES = 10;

export function decisionOf(action: Action, verdict: Verdict, secrets: Secrets): Decision {
  if (verdict.outcome === "allow") return { outcome: "allow", reasons: [], explanation: "" };
  const clauses = verdict.failures.map((failure) => clauseFor(failure, action, secrets));
  const explanation = [...new Set(clauses)].slice(0, MOST_CLAUSES).join("; ");
  return { outcome: verdict.outcome, reasons: reasonsOf(verdict), explanation };
}

/** A failure's message cuts a long value short, and half a secret cannot be recognised. So such a value is not quoted. */
function clauseFor(failure: Failure, action: Action, secrets: Secrets): string {
  const { reason, argument, message } = failure;
  if (reason === "secret-exposure") return `${quoted(secrets.mask(argument ?? ""))} holds a secret`;
  const quotable = [action.tool, quotedBy(failure, action)];
  if (secrets.maskData(quotable) === quotable) return secrets.mask(message);
  return `${argument === undefined ? "the call" : quoted(secrets.mask(argument))} fails the ${REASONS[reason].check} check`;
}

function quotedBy(failure: Failure, { arguments: values, effects, secretMatches }: Action): unknown {
  if (!readsValues(failure)) return undefined;
  if (failure.reason === "permission-rule") return secretMatches ? values : effects;
  return Object.fromEntries(Object.entries(values).filter(([name]) => failure.argument?.startsWith(name) ?? true));
}

/** `unanswered` says why an ask got no yes. */
export function refusalOf(tool: string, decision: Decision, unanswered: string): RefusedError {
  const codes = decision.reasons.length > 0 ? ` (${decision.reasons.join(", ")})` : "";
  const approval = decision.outcome === "ask" ? ` It needs a person's approval, and ${unanswered}.` : "";
  const message = `Boundary Lab refused ${quoted(tool)}${codes}: ${oneLine(decision.explanation)}.${approval}`;
  return new RefusedError(`${message} The call did not run.`, decision);
}
