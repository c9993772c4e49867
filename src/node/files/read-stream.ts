import { closeSync, createReadStream, openSync, readSync, statSync } from "node:fs";
import { pipeline } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import { createGunzip } from "node:zlib";
import { decodeStream } from "../../core/text/decode.js";
import { sourceName } from "./read.js";

const CHUNK_BYTES = 64 * 1024;

export function isGzip({ 0: first, 1: second }: Uint8Array): boolean {
  return first === 0x1f && second === 0x8b;
}

/** A file's text in pieces, whether or not it is gzipped. `"-"` is standard input. */
export async function* streamText(path: string): AsyncGenerator<string> {
  const { head, chunks } = await peek(path === "-" ? process.stdin : bytesOf(path));
  // A failure anywhere in the pipeline also fails its last stream, and so reaches the caller.
  const bytes = isGzip(head) ? pipeline(chunks, createGunzip({ chunkSize: CHUNK_BYTES }), () => {}) : chunks;
  yield* decodeStream(bytes, sourceName(path));
}

async function* bytesOf(path: string): AsyncGenerator<Buffer> {
  const stats = statSync(path);
  // A pipe may keep us waiting. A disk does not, and over thousands of logs a stream would double an audit's time.
  if (!stats.isFile()) return yield* createReadStream(path);
  const descriptor = openSync(path, "r");
  try {
    for (;;) {
      const chunk = Buffer.allocUnsafe(Math.min(stats.size || CHUNK_BYTES, CHUNK_BYTES));
      const length = readSync(descriptor, chunk);
      if (length === 0) return;
      yield chunk.subarray(0, length);
      // Lets Ctrl-C be heard.
      await nextTurn();
    }
  } finally {
    closeSync(descriptor);
  }
}

/** The start of a stream, long enough to tell what it is, and then the whole stream again. */
async function peek(stream: AsyncIterable<Buffer>): Promise<{ head: Buffer; chunks: AsyncIterable<Buffer> }> {
  const rest = stream[Symbol.asyncIterator]();
  let head = Buffer.alloc(0);
  while (head.length < 2) {
    const { done, value } = await rest.next();
    if (done) break;
    head = Buffer.concat([head, value]);
  }
  async function* chunks(): AsyncGenerator<Buffer> {
    try {
      yield head;
      yield* { [Symbol.asyncIterator]: () => rest };
    } finally {
      await rest.return?.();
    }
  }
  return { head, chunks: chunks() };
}
