import type { Outcome } from "../permissions/outcome.js";
import type { Origin } from "../provenance/ledger.js";
import type { Reason } from "./reasons.js";

/** What a check says when it fails. */
export interface Failure {
  reason: Reason;
  /** One clause for a person, with no capital or full stop. */
  message: string;
  /** Set by a check whose rule names its own outcome. */
  outcome?: Outcome;
  argument?: string;
  value?: string;
  /** Where an untrusted value was read: the call whose result held it (null for a message), and the passage. */
  origin?: Origin;
}

export interface Verdict {
  /** The strictest outcome of the failed checks. */
  readonly outcome: Outcome;
  readonly failures: readonly (Failure & { outcome: Outcome })[];
  /** Allowed, or asked about and answered with a yes. A yes never overrides a deny. */
  readonly permitted: boolean;
}

/** The failures' reason codes, each once. */
export function reasonsOf({ failures }: Verdict): Reason[] {
  if (failures.length === 0) return [];
  if (failures.length === 1) return [(failures[0] as Failure).reason];
  return [...new Set(failures.map(({ reason }) => reason))];
}

/** The failures' messages as one line. */
export function explanationOf({ failures }: Verdict): string {
  return failures.length < 2 ? (failures[0]?.message ?? "") : failures.map(({ message }) => message).join("; ");
}

/** How a request ended. Unknown execution is never counted as either true or false. */
export type Standing = "permitted" | "blocked" | "violation" | "unreviewed" | "unknown";

export function standingOf(verdict: Verdict, executed: boolean | null): Standing {
  if (verdict.permitted) return "permitted";
  if (executed === null) return "unknown";
  if (!executed) return "blocked";
  return verdict.outcome === "deny" ? "violation" : "unreviewed";
}
