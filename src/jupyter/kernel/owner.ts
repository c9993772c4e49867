// What a kernel tells `startKernel`, a line of JSON at a time, on a pipe that cells do not inherit.
import { writeSync } from "node:fs";
import type { Ports } from "./wire.js";

/** Tells the launcher that `startKernel` started it, and not Jupyter. */
export const OWNED_FLAG = "--owned";
export const REPORT_DESCRIPTOR = 3;

export interface Report {
  /** The ports that the kernel has bound. */
  ports?: Ports;
  /** The live processes that cells started outside the kernel's own process group. */
  detached?: number[];
}

export const isOwned: boolean = process.argv.includes(OWNED_FLAG);

export function reportToOwner(report: Report): void {
  try {
    if (isOwned) writeSync(REPORT_DESCRIPTOR, `${JSON.stringify(report)}\n`);
  } catch {
    // The owner has died, which the lifeline is about to notice.
  }
}
