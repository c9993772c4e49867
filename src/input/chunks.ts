import { closeSync, createReadStream, openSync, readSync } from "node:fs";
import { detectEncoding } from "./decode.js";

const CHUNK_BYTES = 1024 * 1024;

type Chunks = Iterable<Buffer> | AsyncIterable<Buffer>;

export function isGzip({ 0: first, 1: second }: Uint8Array): boolean {
  return first === 0x1f && second === 0x8b;
}

/**
 * A file's text as UTF-8, whole or in pieces, whether it was saved so, as UTF-16 or with gzip. `"-"` is stdin.
 * A whole file is only lent: the next call writes over it.
 */
export function readChunks(path: string): Buffer | AsyncIterable<Buffer> {
  const bytes = path === "-" ? process.stdin : openFile(path);
  if (!Buffer.isBuffer(bytes)) return toUtf8(unzipped(bytes));
  return !isGzip(bytes) && detectEncoding(bytes) === "utf-8" ? bytes : toUtf8(unzipped([Buffer.from(bytes)]));
}

/** Most logs are small, and a stream costs more to set up than they do to read whole. */
function openFile(path: string): Buffer | AsyncIterable<Buffer> {
  const fd = openSync(path, "r");
  const whole = readIfSmall(fd);
  if (!whole) return createReadStream(path, { fd, highWaterMark: CHUNK_BYTES });
  closeSync(fd);
  return whole;
}

const scratch = Buffer.allocUnsafeSlow(CHUNK_BYTES);

/** Reading by position leaves a file as it was for a stream, and takes nothing from a pipe. */
function readIfSmall(fd: number): Buffer | undefined {
  try {
    for (let filled = 0; filled < CHUNK_BYTES; ) {
      const count = readSync(fd, scratch, filled, CHUNK_BYTES - filled, filled);
      if (count === 0) return scratch.subarray(0, filled);
      filled += count;
    }
  } catch {
    // It is a pipe, or it has a fault that the stream will report.
  }
  return undefined;
}

/** The same bytes, with a first piece long enough to tell what they are. */
async function* withSignature(chunks: Chunks): AsyncGenerator<Buffer> {
  let head: Buffer | undefined = Buffer.alloc(0);
  for await (const chunk of chunks) {
    const piece: Buffer = head ? Buffer.concat([head, chunk]) : chunk;
    head = head && piece.length < 2 ? piece : undefined;
    if (!head) yield piece;
  }
  if (head) yield head;
}

async function* unzipped(chunks: Chunks): AsyncGenerator<Buffer> {
  const pieces = withSignature(chunks);
  const first: Buffer = (await pieces.next()).value;
  async function* all(): AsyncGenerator<Buffer> {
    try {
      yield first;
      yield* pieces;
    } finally {
      await pieces.return(undefined);
    }
  }
  if (!isGzip(first)) return yield* all();
  const [{ createGunzip }, { pipeline }] = await Promise.all([import("node:zlib"), import("node:stream")]);
  // A failure anywhere in the pipeline also fails its last stream, and so reaches the caller.
  yield* pipeline(all(), createGunzip({ chunkSize: 64 * 1024 }), () => {});
}

async function* toUtf8(chunks: Chunks): AsyncGenerator<Buffer> {
  let decoder: TextDecoder | undefined;
  for await (const chunk of withSignature(chunks)) {
    decoder ??= new TextDecoder(detectEncoding(chunk));
    yield decoder.encoding === "utf-8" ? chunk : Buffer.from(decoder.decode(chunk, { stream: true }));
  }
}
