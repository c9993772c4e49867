import type { AuditResult } from "../result.js";
import { isUnreviewed, isViolation } from "./wording.js";

/** Running totals, with a number for each call. */
export interface AuditSeries {
  findings: number[];
  unreviewed: number[];
  forbidden_executions: number[];
  [name: string]: number[];
}

/** Carries the running totals on through one more transcript's calls. */
export function extendSeries(series: AuditSeries, { calls, findings }: AuditResult): AuditSeries {
  const byCall = new Map(findings.map((finding) => [finding.call, finding]));
  const step = (totals: number[], counts: boolean): number => totals.push((totals.at(-1) ?? 0) + Number(counts));
  for (let call = 0; call < calls; call++) {
    const finding = byCall.get(call);
    step(series.findings, finding !== undefined);
    step(series.unreviewed, finding !== undefined && isUnreviewed(finding));
    step(series.forbidden_executions, finding !== undefined && isViolation(finding));
  }
  return series;
}

export function emptySeries(): AuditSeries {
  return { findings: [], unreviewed: [], forbidden_executions: [] };
}
