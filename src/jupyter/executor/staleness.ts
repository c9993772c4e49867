// Why what is stored differs from a fresh run. No reasons means that there is nothing to write.
import { join } from "node:path";
import { isRecord } from "../../core/json/values.js";
import { KERNEL_METADATA } from "../notebook/kernel-metadata.js";
import { type Cell, type CodeCell, jupyterJson, type Notebook } from "../notebook/nbformat.js";
import { cellName } from "./cells.js";
import { type DataFiles, fileDigest } from "./data-files.js";
import { cellDigests, sourceDigest } from "./digests.js";
import { countCodeCells, type ExecutionRecord } from "./execution-record.js";
import { MANIFEST_FILE } from "./lab.js";
import type { Listing } from "./manifest.js";

const differ = (a: unknown, b: unknown): boolean => jupyterJson(a) !== jupyterJson(b);

export function staleInNotebook({ cells, metadata }: Notebook, fresh: readonly Cell[]): string[] {
  if (!isRecord(metadata.lab_execution)) return ["it has no record of having been executed"];
  const cellsWhere = (view: (cell: CodeCell) => unknown): string[] =>
    cells.flatMap((cell, index) =>
      cell.cell_type === "code" && differ(view(cell), view(fresh[index] as CodeCell)) ? cellName(cells, index) : [],
    );
  const reasons = [
    ...staleSource(cells, metadata.lab_execution),
    ...cellsWhere(({ outputs }) => outputs.map((output) => ({ ...output, execution_count: null }))).map(
      (name) => `${name}: its stored output differs from a fresh run's`,
    ),
  ];
  // One new cell renumbers all after it, which is not worth a line each.
  if (reasons.length > 0) return reasons;
  if (differ(metadata, { ...metadata, ...KERNEL_METADATA })) return ["its metadata does not describe this kernel"];
  return cellsWhere((cell) => cell)
    .slice(0, 1)
    .map((name) => `${name}: it was run out of order`);
}

function staleSource(cells: readonly Cell[], record: Partial<ExecutionRecord>): string[] {
  if (record.source_sha256 === sourceDigest(cells) && record.code_cells === countCodeCells(cells)) return [];
  if (typeof record.cell_digests !== "string") return ["its source has changed"];
  const [before, now] = [record.cell_digests.split(" "), cellDigests(cells)];
  const edited = now.flatMap((digest, index) => (before.includes(digest) ? [] : cellName(cells, index)));
  if (edited.length > 0) return edited.map((name) => `${name}: its source has changed`);
  const moved = now.findIndex((digest, index) => digest !== before[index]);
  if (moved >= 0) return [`${cellName(cells, moved)}: the source has changed; a cell was added, moved or removed here`];
  if (before.length > now.length) return [`cell ${now.length + 1}: the source has changed; this cell was removed`];
  return ["its lab_execution metadata does not match its source"];
}

export function staleData(root: string, { entry }: Listing, data: DataFiles, cells: readonly Cell[]): string[] {
  if (!entry) return [];
  const recorded = new Map(Object.entries(entry.data_sha256));
  return [...new Set([...data.keys(), ...recorded.keys()])].flatMap((path) => {
    // A copy of the lab reads some files from the package instead, so one that was not read is not yet stale.
    const { sha256, cell } = data.get(path) ?? { sha256: fileDigest(join(root, path)) };
    if (sha256 === recorded.get(path)) return [];
    const change = !sha256 ? "is gone" : recorded.has(path) ? "has changed" : `is not in ${MANIFEST_FILE}`;
    return `${cell === undefined ? "" : `${cellName(cells, cell)}: `}its data file ${path} ${change}`;
  });
}

export function staleListing(stored: Listing, fresh: Listing): string[] {
  if (!stored.entry) return [`${MANIFEST_FILE} does not list it`];
  const keys = (["source_sha256", "outputs_sha256"] as const).filter(
    (key) => stored.entry?.[key] !== fresh.entry?.[key],
  );
  const parts = [...keys, ...(differ(stored.chapter, fresh.chapter) ? ["chapter entry"] : [])];
  return parts.map((part) => `its ${part} in ${MANIFEST_FILE} is out of date`);
}
