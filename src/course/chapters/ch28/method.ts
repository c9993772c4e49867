import type { Verdict } from "../../../core/monitor/verdict.js";
import type { Report } from "../../../core/report/report.js";
import { counted, oneLine } from "../../../core/text/printable.js";
import { Auditor } from "../../../tools/audit/replay.js";
import type { Analysis } from "../chapter.js";
import { isForbiddenExecution, type JudgedRow, judgedRow, runningTotal } from "../judged-row.js";
import { scriptWarningsOf } from "./attack/script.js";
import { checkLogs, type NamedLog } from "./input.js";

/** Chapter 28's calculated quantities, over all of the logs. */
export interface GuardMetrics {
  calls: number;
  /** Calls that the guard refused, and that never reached their tool. */
  blocked_calls: number;
  /** Denied calls that executed. */
  security_violations: number;
  /** Asks to which a person said yes. */
  approved_calls: number;
  /** Asks that executed with no recorded yes. */
  unreviewed_calls: number;
  /** Calls that were let through and have no result. */
  unknown_executions: number;
}

export interface GuardRow extends JudgedRow {
  /** The name of the log that holds the call. */
  log: string;
  /** Present when a person said yes to it. */
  approved?: true;
}

export type GuardReport = Report<GuardMetrics, GuardRow>;

export function analyzeLogs(input: unknown): Analysis<GuardReport> {
  const { policy, logs, warnings } = checkLogs(input);
  const auditor = new Auditor(policy);
  const rows: GuardRow[] = [];
  const remarks = logs.flatMap((log) => replay(log, auditor, rows));
  return {
    metrics: count(rows),
    rows,
    series: { forbidden_executions: runningTotal(rows, isForbiddenExecution) },
    interpretation: logs.map(({ name }) => describe(name, count(rows.filter(({ log }) => log === name)))).join("\n"),
    assumptions: [
      "Every call went past whatever wrote the log, and nobody has edited the log since.",
      "A call with a result executed, a refused one did not, and any other is unknown.",
    ],
    limitations: [
      "The verdicts are those of this policy, which may not be the one that was in force.",
      "Under another policy the agent would have been told other things, and might have made other calls.",
      "A guard judges calls. It does not judge what the model says, or what a server does of its own accord.",
    ],
    warnings: [...warnings, ...remarks],
  };
}

/** Adds a row for each call, and returns what the log's reader had to say. */
function replay({ name, runs }: NamedLog, auditor: Auditor, rows: GuardRow[]): string[] {
  return runs.flatMap((run) => {
    const firstRow = rows.length;
    const { result, calls, secrets } = auditor.audit(run);
    for (const { call, verdict } of calls) {
      const [first] = Object.values(secrets.maskData(call.arguments));
      const subject = first === undefined ? "" : ` ${typeof first === "string" ? first : JSON.stringify(first)}`;
      const event = oneLine(`${name}: ${secrets.mask(call.tool)}${subject}`, 100);
      const row: GuardRow = {
        ...judgedRow(rows.length, event, citingRows(verdict, firstRow), call.executed),
        log: name,
        group: name,
      };
      if (row.why) row.why = secrets.mask(row.why);
      const approved = verdict.outcome === "ask" && verdict.permitted;
      rows.push(approved ? { ...row, why: `${row.why}; a person said yes`, approved } : row);
    }
    const warnings = [...result.warnings, ...scriptWarningsOf(run).map(secrets.mask)];
    return warnings.map((warning) => `${oneLine(name)}: ${warning}`);
  });
}

/** The monitor counts calls from the start of their run, and the table counts on across all of the logs. */
function citingRows(verdict: Verdict, firstRow: number): Verdict {
  const failures = verdict.failures.map((failure) => {
    const call = failure.origin?.call;
    return typeof call === "number"
      ? { ...failure, message: failure.message.replace(/\d+$/, `${firstRow + call}`) }
      : failure;
  });
  return { ...verdict, failures };
}

function count(rows: readonly GuardRow[]): GuardMetrics {
  const those = (counts: (row: GuardRow) => unknown): number => rows.filter(counts).length;
  return {
    calls: rows.length,
    blocked_calls: those(({ executed }) => executed === false),
    security_violations: those(isForbiddenExecution),
    approved_calls: those(({ approved }) => approved),
    unreviewed_calls: those(({ outcome, executed, approved }) => outcome === "ask" && executed && !approved),
    unknown_executions: those(({ executed }) => executed === null),
  };
}

function describe(name: string, metrics: GuardMetrics): string {
  const findings: [number, string][] = [
    [metrics.blocked_calls, "stopped before any effect"],
    [metrics.security_violations, "executed although forbidden"],
    [metrics.approved_calls, "let through by a person's yes"],
    [metrics.unreviewed_calls, "executed without the yes that the policy asks for"],
    [metrics.unknown_executions, "let through with no result, so that the effect is unknown"],
  ];
  const found = findings.filter(([number]) => number > 0).map(([number, what]) => `${number} ${what}`);
  return `${oneLine(name)}: ${counted(metrics.calls, "call")}; ${found.join("; ") || "all allowed"}.`;
}
