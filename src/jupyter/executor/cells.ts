import { quoted } from "../../core/text/printable.js";
import type { Cell, CodeCell } from "../notebook/nbformat.js";

const EXCERPT_LENGTH = 48;

export function hasTag({ metadata: { tags } }: Cell, tag: string): boolean {
  return Array.isArray(tags) && tags.includes(tag);
}

/** As under nbclient, a blank cell or one tagged `skip-execution` does not run. */
export function isRunnable(cell: Cell): cell is CodeCell {
  return cell.cell_type === "code" && cell.source.trim() !== "" && !hasTag(cell, "skip-execution");
}

/** A cell as messages name it: its place among all cells, from 1, and how it begins. */
export function cellName(cells: readonly Cell[], index: number): string {
  const [line = ""] = (cells[index]?.source ?? "").trim().split(/\r?\n/);
  const excerpt = line.length > EXCERPT_LENGTH ? `${line.slice(0, EXCERPT_LENGTH)}…` : line;
  return `cell ${index + 1}${excerpt && ` (${quoted(excerpt)})`}`;
}
