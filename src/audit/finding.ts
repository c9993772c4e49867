import type { ToolPolicy } from "../monitor/policy.js";
import { REASONS } from "../monitor/reasons.js";
import { type Failure, reasonsOf, type Verdict } from "../monitor/verdict.js";
import { MASK, type Mask, namesSecret } from "../report/mask.js";
import type { CallEntry } from "../transcripts/transcript.js";
import type { Evidence, Finding } from "./result.js";

const MOST_OTHERS = 20;
const LONGEST_VALUE = 2000;

/** A call that was not allowed, with the failure that best explains it in front: one that has a passage to show. */
export function findingOf(call: CallEntry, verdict: Verdict, tool: ToolPolicy | undefined, mask: Mask): Finding {
  const failures = verdict.failures.toSorted((a, b) => rank(b) - rank(a)).slice(0, MOST_OTHERS + 1);
  const [first, ...others] = failures.flatMap((failure) => evidenceOf(failure, call, tool, mask));
  return {
    call: call.call,
    tool: mask(call.tool),
    outcome: verdict.outcome,
    reasons: reasonsOf(verdict),
    executed: call.executed,
    ...(verdict.permitted && { approved: true }),
    ...first,
    why: [...new Set(failures.map((failure) => messageOf(failure, call, mask)))].join("; "),
    ...(others.length > 0 && { also: others }),
  };
}

function rank({ origin, value }: Failure): number {
  return origin ? 2 : value === undefined ? 0 : 1;
}

function evidenceOf(failure: Failure, call: CallEntry, tool: ToolPolicy | undefined, mask: Mask): Evidence[] {
  const judged = failure.reason === "permission-rule" ? Object.values(tool?.effects ?? {}).flat() : [];
  const argument: string | undefined = failure.argument ?? judged.find((name) => Object.hasOwn(call.arguments, name));
  if (argument === undefined) return [];
  const value = failure.value ?? (Object.hasOwn(call.arguments, argument) ? call.arguments[argument] : undefined);
  if (value === undefined) return [{ argument: mask(argument) }];
  const text = namesSecret(argument) ? MASK : mask(typeof value === "string" ? value : JSON.stringify(value));
  const { origin } = failure;
  return [
    {
      argument: mask(argument),
      value: text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text,
      ...(origin && { origin }),
    },
  ];
}

/** Some checks quote a value and cut it short, and a secret that has been cut can no longer be masked. */
function messageOf({ reason, message }: Failure, call: CallEntry, mask: Mask): string {
  const written = message.includes("…") ? JSON.stringify(call.arguments) : "";
  return written && mask(written) !== written ? `it fails the ${REASONS[reason].check} check` : mask(message);
}
