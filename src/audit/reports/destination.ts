import { once } from "node:events";
import { closeSync, mkdirSync, openSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileError } from "../../input/error.js";

/** Where a report goes, a piece at a time. */
export interface Destination {
  write(text: string): void | Promise<void>;
  finish(): void;
}

export const standardOutput: Destination = {
  async write(text) {
    // A slow reader must slow the audit down, or the report would pile up in memory.
    if (process.stdout.writable && !process.stdout.write(text)) await once(process.stdout, "drain").catch(() => {});
  },
  finish() {},
};

const BATCH = 64 * 1024;

/** Thousands of small writes would cost more than making the lines. A pause in the input lets out what is ready. */
export function batched(destination: Destination): Destination {
  let pending = "";
  const flush = (): void | Promise<void> => {
    const text = pending;
    pending = "";
    return text === "" ? undefined : destination.write(text);
  };
  return {
    write(text) {
      if (pending === "" && text !== "") setImmediate(flush);
      pending += text;
      return pending.length >= BATCH ? flush() : undefined;
    },
    finish() {
      flush();
      destination.finish();
    },
  };
}

/** Like `writeWhole`, it replaces a file only with a complete one, but it never holds the whole report. */
export function fileDestination(path: string): Destination {
  const attempt = <Value>(work: () => Value): Value => {
    try {
      return work();
    } catch (error) {
      throw fileError(path, error);
    }
  };
  const existing = attempt(() => statSync(path, { throwIfNoEntry: false }));
  const target = existing?.isFile() ? realpathSync(path) : path;
  // Renaming over a device or a pipe would destroy it.
  const partial =
    existing && !existing.isFile() ? undefined : join(dirname(target), `.${basename(target)}.${process.pid}.partial`);
  attempt(() => mkdirSync(dirname(target), { recursive: true }));
  const descriptor = attempt(() => openSync(partial ?? target, partial ? "wx" : "w", existing?.mode));
  if (partial) {
    process.once("exit", () => rmSync(partial, { force: true }));
    process.once("SIGINT", () => process.exit(130));
  }
  return {
    write: (text) => attempt(() => writeFileSync(descriptor, text)),
    finish() {
      closeSync(descriptor);
      if (partial) attempt(() => renameSync(partial, target));
    },
  };
}
