// A kernel that is told its cells in advance, with nobody at the keyboard, can start faster.
import { LIBRARY } from "./library.js";

const FLAG = "--batch=";

/** Modules that are slow to load, and the sign that a cell will want each. */
const SLOW_MODULES: Record<string, RegExp> = {
  [LIBRARY]: /["']boundary-lab["']/,
  vega: /\b(show|figureSvg)\(/,
  "vega-lite": /\b(show|figureSvg)\(/,
};

/** The launcher's argument for running just these cells. */
export function batchFlag(cells: readonly string[]): string {
  const wanted = Object.entries(SLOW_MODULES).filter(([, sign]) => cells.some((code) => sign.test(code)));
  return FLAG + wanted.map(([name]) => name).join(",");
}

const given = process.argv.find((word) => word.startsWith(FLAG));

/** Nobody will ask this kernel for a tooltip. */
export const isBatch: boolean = given !== undefined;

/** Loads what the cells will want, while the compiler is still starting. A fault is left for the cell to meet. */
export async function preloadModules(): Promise<void> {
  const names = given?.slice(FLAG.length).split(",").filter(Boolean) ?? [];
  await Promise.allSettled(names.map((name) => import(name)));
}
