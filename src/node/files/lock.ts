import fs from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { fileError, InputError } from "../../core/text/error.js";
import { sleep } from "./read.js";

/** A lock is held for one small write, so one as old as this was left by a process that was killed. */
const ABANDONED_MS = 5000;
const PATIENCE_MS = 30_000;
const RETRY_MS = 10;

/** Whatever has the lock's name is removed once it is abandoned, even if it is no empty folder. */
const FILES = { ...fs, rmdirSync: (path: string): void => fs.rmSync(path, { recursive: true, force: true }) };

/** Does some work on a file while no other process does. Throws `InputError` when its folder cannot be written. */
export function withLock(path: string, work: () => void): void {
  const release = acquire(path);
  try {
    work();
  } finally {
    release();
  }
}

function acquire(path: string): () => void {
  const { lockSync } = loadLockfile();
  for (let waited = 0; waited < PATIENCE_MS; waited += RETRY_MS) {
    try {
      fs.mkdirSync(dirname(path), { recursive: true });
      return lockSync(path, { stale: ABANDONED_MS, realpath: false, fs: FILES });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw fileError(path, error);
      sleep(RETRY_MS);
    }
  }
  throw new InputError(`${path}: another process keeps it locked; if none is running, remove ${path}.lock`);
}

/** As it loads, proper-lockfile has signal-exit take over the host's signals. A lock held so briefly needs no such care. */
function loadLockfile(): typeof import("proper-lockfile") {
  const require = createRequire(createRequire(import.meta.url).resolve("proper-lockfile"));
  const listeners = process.listenerCount("SIGABRT");
  const lockfile = require("proper-lockfile");
  if (process.listenerCount("SIGABRT") > listeners) {
    // Node ignores a file-size limit's signal only until it has had a listener. With none left, it would die of it.
    if (process.platform !== "win32") process.on("SIGXFSZ", () => {});
    require("signal-exit").unload();
  }
  return lockfile;
}
