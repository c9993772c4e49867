import { lstatSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { fileError } from "./error.js";

/** A lock is held for one small write, so one as old as this was left by a process that was killed. */
const ABANDONED_MS = 5000;
const RETRY_MS = 10;

/** Does some work on a file while no other process does. Throws `InputError` when its folder cannot be written. */
export function withLock(path: string, work: () => void): void {
  const lock = `${path}.lock`;
  try {
    mkdirSync(dirname(path), { recursive: true });
    while (!take(lock)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
  } catch (error) {
    throw fileError(path, error);
  }
  try {
    work();
  } finally {
    release(lock);
  }
}

function take(lock: string): boolean {
  try {
    writeFileSync(lock, "", { flag: "wx" });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    const since = lstatSync(lock, { throwIfNoEntry: false })?.mtimeMs;
    if (since !== undefined && Math.abs(Date.now() - since) > ABANDONED_MS) release(lock);
    return false;
  }
}

function release(lock: string): void {
  rmSync(lock, { recursive: true, force: true });
}
