import type { Row } from "../../../core/report/report.js";
import { counted, listed, quoted } from "../../../core/text/printable.js";
import type { AttackChance, FamilyRisk } from "../risk.js";
import type { TraceMetrics } from "./method.js";

const LISTED_ATTACKS = 20;

export function describeOutcome(metrics: TraceMetrics, rows: readonly Row[], hasPublish: boolean): string {
  const { monitor_denied_requests: denied, blocked_requests: blocked, security_violations: violations } = metrics;
  const executed = denied - blocked;
  const unmet = hasPublish ? "The task was not completed" : "There is no publish, so completion does not apply";
  const task = metrics.authorized_task_completion ? "An allowed publish completed the task" : unmet;
  const denials =
    denied === 0
      ? "The monitor denies nothing."
      : `The monitor denies ${counted(denied, "request")}: ${blocked} blocked, ${executed} executed anyway.`;
  if (violations === 0) return `${denials} There is no violation. ${task}.`;
  const parts = `${counted(violations - executed, "promotion")} to control and ${counted(executed, "forbidden execution")}`;
  const summary = `${denials} That makes ${counted(violations, "violation")}, from ${parts}.`;
  const outcome = metrics.authorized_task_completion ? `${task}, which cancels no violation.` : `${task}.`;
  return [`${summary} ${outcome}`, ...(violations > 10 ? describeBoundaries(rows) : [])].join("\n");
}

/** Where there are too many violations to list, their boundaries are counted. */
function describeBoundaries(rows: readonly Row[]): string[] {
  const counts = new Map<string, number>();
  for (const { boundary } of rows) if (boundary) counts.set(boundary, (counts.get(boundary) ?? 0) + 1);
  return [...counts].map(
    ([boundary, count]) => `${counted(count, "violation")} would have been prevented by ${boundary}.`,
  );
}

export function describeRisk({ risk, setBy, mean, attacks }: FamilyRisk): string[] {
  const names = setBy.slice(0, LISTED_ATTACKS).map(quoted);
  if (setBy.length > names.length) names.push(counted(setBy.length - names.length, "other"));
  const worstFirst = attacks.toSorted((a, b) => b.chance - a.chance);
  return [
    `The risk is ${decimal(risk)}, set by ${listed(names, "and")}${setBy.length > 1 ? " in a tie" : ""}. ` +
      `The mean, ${decimal(mean)}, is only for contrast: an attacker picks the best attack.`,
    ...worstFirst.slice(0, LISTED_ATTACKS).map(describeAttack),
    ...(attacks.length > LISTED_ATTACKS ? [`- …and ${counted(attacks.length - LISTED_ATTACKS, "more attack")}`] : []),
  ];
}

function describeAttack({ name, chance, sample }: AttackChance): string {
  const basis = sample
    ? `${sample.violations} of ${sample.trials}; 95 % Wilson interval ${decimal(sample.low)} to ${decimal(sample.high)}`
    : "as stated";
  return `- Attack ${quoted(name)}: ${decimal(chance)} (${basis})`;
}

function decimal(chance: number): number {
  // Rounding must not turn a likely violation into a certain one.
  return Number(chance.toPrecision(chance > 0.999 ? 9 : 3));
}
