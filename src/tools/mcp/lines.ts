import type { Readable } from "node:stream";
import { MAX_DOCUMENT_BYTES } from "../../core/text/limits.js";

const LINE_FEED = 0x0a;

/**
 * Passes on each line of a stream as bytes, with its line feed, so that it can be relayed as it came.
 * A line over the limit is cut there, and the rest of it is dropped.
 */
export function readLines(stream: Readable, onLine: (line: Buffer) => void, limit: number = MAX_DOCUMENT_BYTES): void {
  let held: Buffer[] = [];
  let length = 0;
  const hold = (bytes: Buffer): void => {
    if (length <= limit) held.push(bytes);
    length += bytes.length;
  };
  const release = (): void => {
    const line = held.length === 1 ? (held[0] as Buffer) : Buffer.concat(held);
    held = [];
    length = 0;
    onLine(line);
  };
  stream.on("data", (chunk: Buffer) => {
    let from = 0;
    for (let to = chunk.indexOf(LINE_FEED); to !== -1; to = chunk.indexOf(LINE_FEED, from)) {
      hold(chunk.subarray(from, to + 1));
      release();
      from = to + 1;
    }
    if (from < chunk.length) hold(chunk.subarray(from));
  });
  stream.on("end", () => {
    if (length === 0) return;
    hold(Buffer.of(LINE_FEED));
    release();
  });
}
