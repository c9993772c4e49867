import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { decodeStream } from "./decode.js";
import { sourceName } from "./read.js";

export function isGzip({ 0: first, 1: second }: Uint8Array): boolean {
  return first === 0x1f && second === 0x8b;
}

/** A file's text in pieces, whether or not it is gzipped. `"-"` is standard input. */
export async function* streamText(path: string): AsyncGenerator<string> {
  const { head, chunks } = await peek(path === "-" ? process.stdin : createReadStream(path));
  // A failure anywhere in the pipeline also fails its last stream, and so reaches the caller.
  const bytes = isGzip(head) ? pipeline(chunks, createGunzip({ chunkSize: 64 * 1024 }), () => {}) : chunks;
  yield* decodeStream(bytes, sourceName(path));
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
