import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { refuseRoundedNumbers } from "../../core/json/numbers.js";
import { parseJson } from "../../core/json/parse.js";
import { describeValue } from "../../core/json/values.js";
import { decodeText } from "../../core/text/decode.js";
import { fileError, InputError } from "../../core/text/error.js";
import { MAX_DOCUMENT_BYTES } from "../../core/text/limits.js";

const CHUNK_BYTES = 64 * 1024;

/**
 * Reads a JSON file as people save it: with a byte-order mark (UTF-8 or UTF-16), CRLF, comments or trailing commas.
 * `"-"` reads standard input. Throws `InputError`, naming the line and column. A number with more digits than
 * JavaScript keeps is refused, not rounded.
 */
export function readInput(path: string | URL): unknown {
  const file = path instanceof URL ? fileURLToPath(path) : path;
  const text = readText(file);
  const source = { name: sourceName(file) };
  const value = parseJson(text, source);
  refuseRoundedNumbers(text, source);
  return value;
}

/** What messages call a path. */
export function sourceName(path: string): string {
  return path === "-" ? "stdin" : path;
}

/** The decoded text of a file, or of standard input for `"-"`. */
export function readText(path: string): string {
  if (typeof path !== "string" || path === "") {
    throw new InputError(`expected the path of a file, but found ${describeValue(path)}`);
  }
  const name = sourceName(path);
  try {
    const descriptor = path === "-" ? 0 : openSync(path, "r");
    try {
      return decodeText(readWithinLimit(descriptor, name), name);
    } finally {
      if (path !== "-") closeSync(descriptor);
    }
  } catch (error) {
    throw fileError(name, error);
  }
}

function readWithinLimit(descriptor: number, name: string): Buffer {
  const refuseOver = (bytes: number): void => {
    if (bytes > MAX_DOCUMENT_BYTES) throw new InputError(`${name}: larger than the limit of 256 MiB for one document`);
  };
  const { size } = fstatSync(descriptor);
  refuseOver(size);
  // A pipe or a device has no size, so the limit is also held while reading.
  let buffer = Buffer.allocUnsafe(size + CHUNK_BYTES);
  for (let filled = 0; ; ) {
    if (filled === buffer.length) buffer = Buffer.concat([buffer], Math.min(filled * 2, MAX_DOCUMENT_BYTES + 1));
    const count = readWhenReady(descriptor, buffer, filled);
    if (count === 0) return buffer.subarray(0, filled);
    filled += count;
    refuseOver(filled);
  }
}

function readWhenReady(descriptor: number, buffer: Buffer, offset: number): number {
  for (;;) {
    try {
      return readSync(descriptor, buffer, offset, buffer.length - offset, null);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === "EOF") return 0;
      if (code !== "EAGAIN") throw error;
      // The parent process left the pipe non-blocking, and has not written yet.
      sleep(2);
    }
  }
}

/** Blocks this thread, for a caller that cannot await. */
export function sleep(ms: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}
