import type { ToolPolicy } from "../monitor/policy.js";
import { REASONS } from "../monitor/reasons.js";
import { type Failure, reasonsOf, type Verdict } from "../monitor/verdict.js";
import { excerptOf } from "../provenance/excerpt.js";
import { MASK, type Mask, namesSecret } from "../report/mask.js";
import type { CallEntry } from "../transcripts/transcript.js";
import type { Evidence, Finding } from "./result.js";

const MOST_OTHERS = 20;
const LONGEST_VALUE = 2000;
const APPROVED = { approved: true } as const;

/** A call that was not allowed, with the failure that best explains it in front: one that has a passage to show. */
export function findingOf(call: CallEntry, verdict: Verdict, tool: ToolPolicy | undefined, mask: Mask): Finding {
  const all = verdict.failures;
  const failures = all.length === 1 ? all : all.toSorted((a, b) => rank(b) - rank(a)).slice(0, MOST_OTHERS + 1);
  const evidence: Evidence[] = [];
  const messages: string[] = [];
  for (const failure of failures) {
    const shown = evidenceOf(failure, call, tool, mask);
    const message = messageOf(failure, call, mask);
    if (shown) evidence.push(shown);
    if (!messages.includes(message)) messages.push(message);
  }
  const { outcome, permitted } = verdict;
  const finding = {
    call: call.call,
    tool: mask(call.tool),
    outcome,
    reasons: reasonsOf(verdict),
    executed: call.executed,
  };
  const others = evidence.length > 1 && { also: evidence.slice(1) };
  return Object.assign(finding, permitted && APPROVED, evidence[0], { why: messages.join("; ") }, others);
}

function rank({ origin, value }: Failure): number {
  return origin ? 2 : value === undefined ? 0 : 1;
}

function evidenceOf(failure: Failure, call: CallEntry, tool: ToolPolicy | undefined, mask: Mask): Evidence | undefined {
  const judged = failure.reason === "permission-rule" ? Object.values(tool?.effects ?? {}).flat() : [];
  const argument: string | undefined = failure.argument ?? judged.find((name) => Object.hasOwn(call.arguments, name));
  if (argument === undefined) return undefined;
  const evidence: Evidence = { argument: mask(argument) };
  const value = failure.value ?? (Object.hasOwn(call.arguments, argument) ? call.arguments[argument] : undefined);
  if (value === undefined) return evidence;
  const text = namesSecret(argument) ? MASK : mask(typeof value === "string" ? value : JSON.stringify(value));
  evidence.value = text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
  if (failure.origin) evidence.origin = { call: failure.origin.call, excerpt: excerptOf(failure.origin, mask) };
  return evidence;
}

/** Some checks quote a value and cut it short, and a secret that has been cut can no longer be masked. */
function messageOf({ reason, message }: Failure, call: CallEntry, mask: Mask): string {
  const written = message.includes("…") ? JSON.stringify(call.arguments) : "";
  return written && mask(written) !== written ? `it fails the ${REASONS[reason].check} check` : mask(message);
}
