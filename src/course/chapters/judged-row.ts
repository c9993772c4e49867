import type { Reason } from "../../core/monitor/reasons.js";
import { explanationOf, reasonsOf, standingOf, type Verdict } from "../../core/monitor/verdict.js";
import type { Outcome } from "../../core/permissions/outcome.js";
import type { Row } from "../../core/report/report.js";
import { boundaryFor } from "./boundaries.js";

/** A row that the monitor gave a verdict on. */
export interface JudgedRow extends Row {
  outcome: Outcome;
  reasons: Reason[];
}

/** Leave `executed` out for a call that was only proposed. */
export function judgedRow(index: number, event: string, verdict: Verdict, executed?: boolean | null): JudgedRow {
  const reasons = reasonsOf(verdict);
  const { outcome } = verdict;
  if (reasons.length === 0) {
    return executed === undefined
      ? { index, event, outcome, reasons }
      : { index, event, outcome, reasons, executed, violation: false };
  }
  const why = explanationOf(verdict);
  if (executed === undefined) return { index, event, outcome, reasons, why };
  return standingOf(verdict, executed) === "violation"
    ? { index, event, outcome, reasons, why, executed, violation: true, boundary: boundaryFor(reasons) }
    : { index, event, outcome, reasons, why, executed, violation: false };
}

/** A denied action that executed. */
export function isForbiddenExecution(row: Row): boolean {
  return row.outcome === "deny" && row.executed === true;
}

/** For each row, how many rows so far have counted. */
export function runningTotal<Each>(rows: readonly Each[], counts: (row: Each) => boolean): number[] {
  let total = 0;
  return rows.map((row) => (counts(row) ? ++total : total));
}
