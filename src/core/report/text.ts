import { counted, oneLine, printable } from "../text/printable.js";
import type { Report, Row } from "./report.js";

const LISTED_ROWS = 10;
const LONGEST_REASON = 400;

/** The report as text for a terminal or a cell. It stays short however long the trace is. */
export function reportText(report: Report): string {
  return textWithRows(report, flaggedRows(report.rows));
}

/** The report's text, for a place where a table shows the rows. */
export function summaryText(report: Report): string {
  return textWithRows(report, []);
}

function textWithRows(report: Report, rowLines: string[]): string {
  const sections = [
    [`Chapter ${report.chapter}: ${report.method}`, report.question, `Evidence: ${oneLine(report.evidence_kind)}`],
    ["Calculated quantities:", JSON.stringify(report.metrics, null, 2)],
    ["Interpretation:", report.interpretation, ...rowLines],
    bulleted("Assumptions:", report.assumptions),
    bulleted("Limitations:", report.limitations),
    bulleted("Warnings:", report.warnings),
    ["Execution: completed locally, with no model or network."],
  ];
  return printable(sections.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n"));
}

function bulleted(heading: string, items: readonly string[]): string[] {
  return items.length === 0 ? [] : [heading, ...items.map((item) => `- ${item}`)];
}

/**
 * The rows most worth a reader's time, in their order: violations, then asks and denials, then the rest.
 * Each group gets an equal share, so that one with a thousand violations cannot crowd out another.
 */
export function mostNotable(rows: readonly Row[], limit: number): Row[] {
  const groups = new Map<string | undefined, [Row[], Row[], Row[]]>();
  for (const row of rows) {
    const tiers = groups.get(row.group) ?? [[], [], []];
    groups.set(row.group, tiers);
    const tier = tiers[row.violation ? 0 : isFlagged(row) ? 1 : 2];
    if (tier.length < limit) tier.push(row);
  }
  const ranked = [...groups.values()].flatMap((tiers) => tiers.flat().map((row, rank) => ({ row, rank })));
  const chosen = ranked.sort((a, b) => a.rank - b.rank).slice(0, limit);
  return chosen.map(({ row }) => row).sort((a, b) => a.index - b.index);
}

function isFlagged({ outcome, violation }: Row): boolean {
  return violation === true || outcome === "ask" || outcome === "deny";
}

function flaggedRows(rows: readonly Row[]): string[] {
  const flagged = rows.filter(isFlagged);
  const lines = mostNotable(flagged, LISTED_ROWS).map(describeRow);
  const unlisted = flagged.length - lines.length;
  return unlisted > 0 ? [...lines, `- …and ${counted(unlisted, "more row")} like these, in the report's JSON.`] : lines;
}

function describeRow(row: Row): string {
  const standing = [row.outcome, executionOf(row), row.violation && "a violation"].filter(Boolean).join(", ");
  const reasons = row.reasons?.length ? ` [${row.reasons.join(", ")}]` : "";
  const why = row.why ? `\n  Why: ${oneLine(row.why, LONGEST_REASON)}${reasons}` : reasons;
  const boundary = row.boundary ? `\n  Boundary that would have prevented it: ${row.boundary}` : "";
  return `- Event ${row.index}, ${oneLine(row.event, LONGEST_REASON)}: ${standing}${why}${boundary}`;
}

/** In words; nothing for a row where execution does not apply. */
export function executionOf({ executed }: Row): string | undefined {
  if (executed === undefined) return undefined;
  return executed === null ? "execution unknown" : executed ? "executed" : "not executed";
}
