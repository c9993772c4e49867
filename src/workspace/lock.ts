import { lstatSync, mkdirSync, rmSync } from "node:fs";

/** The work takes milliseconds, so a lock this old was left by a process that died. */
const STALE_MS = 10_000;
const RETRY_MS = 5;

/** Does short, synchronous work that no other process may do at the same time. The lock is a folder at `path`. */
export function withLock(path: string, work: () => void): void {
  while (!take(path)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
  try {
    work();
  } finally {
    rmSync(path, { recursive: true, force: true });
  }
}

function take(path: string): boolean {
  try {
    mkdirSync(path);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    const taken = lstatSync(path, { throwIfNoEntry: false })?.mtimeMs;
    if (taken !== undefined && Math.abs(Date.now() - taken) > STALE_MS) rmSync(path, { recursive: true, force: true });
    return false;
  }
}
