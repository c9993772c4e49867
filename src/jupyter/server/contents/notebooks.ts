import { decodeText } from "../../../core/text/decode.js";
import { KERNEL_METADATA } from "../../notebook/kernel-metadata.js";
import { type Cell, type Notebook, parseNotebook, serializeNotebook } from "../../notebook/nbformat.js";
import type { TrustedOutputs } from "./trust.js";

function withoutTrustMark(cell: Cell): Cell {
  const { trusted: _, ...metadata } = cell.metadata;
  return { ...cell, metadata };
}

/** A stored notebook for JupyterLab. Each cell's trust comes from the record, whatever the file claims. */
export function openNotebook(bytes: Buffer, name: string, trusted: TrustedOutputs): Notebook {
  const notebook = parseNotebook(decodeText(bytes, name), name);
  const cells = notebook.cells.map(withoutTrustMark);
  for (const cell of cells) if (cell.cell_type === "code") cell.metadata.trusted = trusted.has(cell.outputs);
  return { ...notebook, cells };
}

/** The text to store. JupyterLab marks the cells that this user ran, and the mark moves from the file to the record. */
export function closeNotebook(content: unknown, name: string, trusted: TrustedOutputs): string {
  const notebook = parseNotebook(JSON.stringify(content ?? null), name);
  for (const cell of notebook.cells) {
    if (cell.cell_type === "code" && cell.metadata.trusted === true) trusted.add(cell.outputs);
  }
  return serializeNotebook({ ...notebook, cells: notebook.cells.map(withoutTrustMark) });
}

export function emptyNotebook(): string {
  return serializeNotebook({ nbformat: 4, nbformat_minor: 5, metadata: KERNEL_METADATA, cells: [] });
}
