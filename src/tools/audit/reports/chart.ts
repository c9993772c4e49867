import type { Figure } from "../../../core/report/figure.js";
import { stepChart } from "../../../core/report/step-chart.js";
import type { AuditSeries } from "./series.js";

export function auditChart(series: AuditSeries): Figure {
  return stepChart({
    title: "Cumulative findings that executed",
    step: "call",
    counts: "Calls",
    lines: [
      { label: "Forbidden executions", values: series.forbidden_executions },
      { label: "Need review", values: series.unreviewed },
    ],
  });
}
