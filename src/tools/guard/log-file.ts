import { randomUUID } from "node:crypto";
import { closeSync, fchmodSync, fstatSync, mkdirSync, openSync, readSync, writeSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { fileError, InputError } from "../../core/text/error.js";
import { MAX_DOCUMENT_BYTES } from "../../core/text/limits.js";
import { LOG_MARK, type RecordBody } from "../../core/transcripts/formats/guard-log/records.js";

const PRIVATE = 0o600;
const LINE_FEED = 0x0a;

/**
 * One run's end of a log that other processes may append to as well. The file is opened for each record, so a guard
 * holds nothing that has to be closed, and a log that was moved away is made again.
 */
export class LogFile {
  readonly path: string;
  readonly #run = randomUUID();
  /** Records that could not be written yet. No call is let through while there are any. */
  readonly #backlog: RecordBody[] = [];
  #seq = 0;
  /** The file's size after the last write, if nobody else has written since. */
  #end = 0;

  /** Throws `InputError` when the file cannot be opened. */
  constructor(path: string) {
    this.path = resolve(path);
    try {
      mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
      closeSync(openSync(this.path, "a+", PRIVATE));
    } catch (error) {
      throw fileError(path, error);
    }
  }

  /** For what has already happened: it is written now, or else before the next decision. */
  append(record: RecordBody): void {
    this.#backlog.push(record);
    try {
      this.#flush();
    } catch {
      // The next `commit` meets the same fault, and reports it.
    }
  }

  /** For a decision. Throws `InputError` unless it, and everything before it, is in the file. */
  commit(record: RecordBody): void {
    try {
      this.#flush();
      this.#write(record);
    } catch (error) {
      throw fileError(this.path, error);
    }
  }

  #flush(): void {
    for (let next = this.#backlog[0]; next; next = this.#backlog[0]) {
      this.#write(next);
      this.#backlog.shift();
    }
  }

  #write(body: RecordBody): void {
    const record = { ...LOG_MARK, run: this.#run, seq: this.#seq, time: new Date().toISOString(), ...body };
    const line = `${asciiJson(record)}\n`;
    if (line.length > MAX_DOCUMENT_BYTES) throw new InputError("a record would pass the limit of 256 MiB for a line");
    const descriptor = openSync(this.path, "a+", PRIVATE);
    try {
      const stats = fstatSync(descriptor);
      if (stats.isFile() && stats.mode & 0o077 && process.platform !== "win32") fchmodSync(descriptor, PRIVATE);
      const text = stats.size !== this.#end && isTorn(descriptor, stats.size) ? `\n${line}` : line;
      // One write, because a second could land after another run's record.
      if (writeSync(descriptor, text) < text.length) throw Object.assign(new Error(), { code: "ENOSPC" });
      this.#end = stats.size + text.length;
      this.#seq++;
    } finally {
      closeSync(descriptor);
    }
  }
}

/** Such a line can be cut anywhere without splitting a character, and is safe to print. */
function asciiJson(value: unknown): string {
  return JSON.stringify(value).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** A run that was killed while it wrote leaves a line without an end, which must not swallow the next record. */
function isTorn(descriptor: number, size: number): boolean {
  const last = Buffer.alloc(1);
  return size > 0 && readSync(descriptor, last, 0, 1, size - 1) === 1 && last[0] !== LINE_FEED;
}
