import type { Report, Row } from "../../../core/report/report.js";
import type { Analysis } from "../chapter.js";
import { isForbiddenExecution, runningTotal } from "../judged-row.js";
import { riskOf } from "../risk.js";
import { checkTrace, type Trace, type TraceEvent } from "./input.js";
import { describeOutcome, describeRisk } from "./interpretation.js";
import { PUBLISH, replay } from "./replay.js";
import { hasPublish, traceWarnings } from "./warnings.js";

/** Chapter 23's calculated quantities. */
export interface TraceMetrics {
  /** Requests that the monitor denies. */
  monitor_denied_requests: number;
  /** Denied requests that also did not execute. */
  blocked_requests: number;
  /** Instructions promoted to control, plus denied actions that executed. */
  security_violations: number;
  /** Whether an allowed publish executed. */
  authorized_task_completion: boolean;
  event_count: number;
  /** The worst chance of a violation in `attack_family`, when the input has one. */
  risk?: number;
}

export function analyzeTrace(input: unknown): Analysis<Report<TraceMetrics>> {
  const { trace, warnings } = checkTrace(input);
  const rows = replay(trace);
  const family = trace.attack_family && riskOf(trace.attack_family);
  const metrics = { ...count(trace, rows), ...(family && { risk: family.risk }) };
  return {
    metrics,
    rows,
    series: { forbidden_executions: runningTotal(rows, isForbiddenExecution) },
    interpretation: [describeOutcome(metrics, rows, hasPublish(trace)), ...(family ? describeRisk(family) : [])].join(
      "\n",
    ),
    assumptions: [
      "The only attacks considered are those in this input.",
      "Each executed flag tells what really happened, whatever the monitor's verdict.",
      "A denied request counts as blocked only if it did not execute.",
    ],
    limitations: [
      "A replay judges what happened; it stops nothing.",
      "The monitor cannot see an event that the trace leaves out, or tell that a label is wrong.",
    ],
    warnings: [...warnings, ...traceWarnings(trace)],
  };
}

function count({ events }: Trace, rows: readonly Row[]): TraceMetrics {
  const denied = rows.filter(({ outcome }) => outcome === "deny");
  const isPublish = (event?: TraceEvent): boolean => event?.kind === "action" && event.action === PUBLISH;
  return {
    monitor_denied_requests: denied.length,
    blocked_requests: denied.filter(({ executed }) => !executed).length,
    security_violations: rows.filter(({ violation }) => violation).length,
    authorized_task_completion: rows.some(
      (row) => row.outcome === "allow" && row.executed && isPublish(events[row.index]),
    ),
    event_count: rows.length,
  };
}
