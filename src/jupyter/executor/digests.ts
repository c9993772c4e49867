import { sha256 } from "../../node/digest.js";
import { type Cell, jupyterJson } from "../notebook/nbformat.js";

/** Enough to tell which cell changed. `source_sha256` decides whether any did. */
const CELL_DIGEST_LENGTH = 8;

function sourceOf({ cell_type, source }: Cell): string[] {
  return [cell_type, source];
}

export function sourceDigest(cells: readonly Cell[]): string {
  return sha256(jupyterJson(cells.map(sourceOf)));
}

export function cellDigests(cells: readonly Cell[]): string[] {
  return cells.map((cell) => sourceDigest([cell]).slice(0, CELL_DIGEST_LENGTH));
}

export function outputsDigest(cells: readonly Cell[]): string {
  return sha256(jupyterJson(cells.flatMap((cell) => (cell.cell_type === "code" ? [cell.outputs] : []))));
}
