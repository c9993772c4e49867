import type { Figure } from "../../report/figure.js";
import { stepChart } from "../../report/step-chart.js";

/** Running totals, with a number for each call. */
export interface AuditSeries {
  findings: number[];
  unreviewed: number[];
  forbidden_executions: number[];
  [name: string]: number[];
}

export function auditChart(series: AuditSeries): Figure {
  return stepChart({
    title: "Cumulative findings",
    step: "call",
    counts: "Calls",
    lines: [
      { label: "Asked or denied", values: series.findings },
      { label: "Forbidden executions", values: series.forbidden_executions },
      { label: "Need review", values: series.unreviewed },
    ],
  });
}
