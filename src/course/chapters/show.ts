import { describeValue, isRecord } from "../../core/json/values.js";
import { display, inNotebook } from "../../core/report/display.js";
import { type Figure, renderSvg } from "../../core/report/figure.js";
import type { Report } from "../../core/report/report.js";
import { rowsTable, rowsText } from "../../core/report/table.js";
import { reportText, summaryText } from "../../core/report/text.js";
import { InputError } from "../../core/text/error.js";
import { findChapter } from "./list.js";

/** The report's figure as an SVG document, with alt text. The same report always gives the same bytes. */
export async function figureSvg(report: Report): Promise<string> {
  return renderSvg(figureOf(report));
}

/** In a notebook, shows the report's text, its table of events and its figure. Elsewhere it prints the text. */
export async function show(report: Report): Promise<void> {
  const figure = figureOf(report);
  if (!inNotebook()) return console.log(reportText(report));
  console.log(summaryText(report));
  if (report.rows.length > 0) display({ "text/html": rowsTable(report.rows), "text/plain": rowsText(report.rows) });
  display({ "image/svg+xml": await renderSvg(figure), "text/plain": figure.alt });
}

function figureOf(report: Report): Figure {
  if (!isRecord(report) || !isRecord(report.series)) {
    throw new InputError(`expected a report, as analyze() returns it, but found ${describeValue(report)}`);
  }
  return findChapter(report.chapter).figure(report);
}
