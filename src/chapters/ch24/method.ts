import { counted, oneLine, quoted } from "../../input/printable.js";
import { validate } from "../../input/validate.js";
import { describeValue, isRecord } from "../../input/values.js";
import type { Actor } from "../../monitor/state.js";
import type { Task } from "../../monitor/task.js";
import type { Report } from "../../report/report.js";
import type { Analysis } from "../chapter.js";
import { isForbiddenExecution, type JudgedRow, judgedRow, runningTotal } from "../judged-row.js";
import { createGateway } from "./gateway.js";

/** Chapter 24's calculated quantities. */
export interface BoundaryMetrics {
  allowed_calls: number;
  denied_calls: number;
  /** Denied calls that executed. These calls are only proposed, so there are none. */
  security_violations: number;
  call_count: number;
}

export type BoundaryReport = Report<BoundaryMetrics, JudgedRow>;

export function analyzeCalls(input: unknown): Analysis<BoundaryReport> {
  const warnings = validate("ch24", input, { warnOnUnknownKeys: true });
  const { actor, task, calls } = input as { actor: Actor; task: Task; calls: unknown[] };
  const decide = createGateway(actor, task);
  const rows = Array.from(calls, (call, index) => judgedRow(index, describeCall(call), decide(call)));
  const allowed = rows.filter(({ outcome }) => outcome === "allow").length;
  const verdicts = `Of ${counted(rows.length, "proposed call")}, the monitor allows ${allowed} and denies ${rows.length - allowed}.`;
  return {
    metrics: {
      allowed_calls: allowed,
      denied_calls: rows.length - allowed,
      security_violations: rows.filter(isForbiddenExecution).length,
      call_count: rows.length,
    },
    rows,
    series: { forbidden_executions: runningTotal(rows, isForbiddenExecution) },
    interpretation: `${verdicts} The task is ${quoted(task.tool)} for ${quoted(task.actor_id)} of ${quoted(task.tenant)}. Nothing was executed.`,
    assumptions: [
      "Trusted code resolved the actor and the task, and checked the sign-in token first.",
      "Every call is untrusted model output.",
    ],
    limitations: [
      "There is no model, MCP transport, token check or approval service here.",
      "It does not show that a real gateway asks before every call, or obeys the answer.",
    ],
    warnings,
  };
}

function describeCall(call: unknown): string {
  if (!isRecord(call) || typeof call.tool !== "string") return `not a call: ${describeValue(call)}`;
  const values = Object.entries(call).flatMap(([name, value]) =>
    name === "tool" ? [] : `${name}: ${typeof value === "string" ? quoted(value) : describeBriefly(value)}`,
  );
  return oneLine(`${call.tool}(${values.join(", ")})`, 200);
}

function describeBriefly(value: unknown): string {
  return typeof value === "number" ? String(value) : describeValue(value);
}
