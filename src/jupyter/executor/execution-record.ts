import { KERNEL_METADATA } from "../notebook/kernel-metadata.js";
import type { Cell, Notebook } from "../notebook/nbformat.js";
import { cellDigests, sourceDigest } from "./digests.js";

/** A notebook's `lab_execution` metadata. */
export interface ExecutionRecord {
  version: 1;
  code_cells: number;
  created_utc: string;
  elapsed_seconds: number;
  method: string;
  /** The cells went through the protocol's sockets to another process, as they do under Jupyter. */
  network_transport_tested: boolean;
  node: string;
  source_sha256: string;
  /** One for each cell, with spaces between. */
  cell_digests: string;
}

export function countCodeCells(cells: readonly Cell[]): number {
  return cells.filter(({ cell_type }) => cell_type === "code").length;
}

/** The notebook with its executed cells, and the record of a run that has just ended. */
export function withExecution(notebook: Notebook, cells: Cell[], started: Date): Notebook {
  const lab_execution: ExecutionRecord = {
    version: 1,
    code_cells: countCodeCells(cells),
    created_utc: started.toISOString(),
    elapsed_seconds: (Date.now() - started.getTime()) / 1000,
    method: "fresh tslab kernel process; cells sent as Jupyter execute requests over local ZeroMQ sockets",
    network_transport_tested: true,
    node: process.versions.node,
    source_sha256: sourceDigest(cells),
    cell_digests: cellDigests(cells).join(" "),
  };
  return { ...notebook, cells, metadata: { ...notebook.metadata, ...KERNEL_METADATA, lab_execution } };
}
