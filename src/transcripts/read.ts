import { readChunks } from "../input/chunks.js";
import { fileError, InputError } from "../input/error.js";
import { sourceName } from "../input/read.js";
import { FileReading } from "./file-reading.js";
import { listTranscriptFiles } from "./files.js";
import type { Transcript, Unreadable } from "./transcript.js";

export { listTranscriptFiles } from "./files.js";

/**
 * Every conversation in these files and folders; `"-"` is standard input. What cannot be read is yielded as
 * `{ source, error }`, and the rest is still read. `onSkip` is told of each file in a folder that is plainly no log.
 */
export async function* readTranscripts(
  paths: readonly string[],
  onSkip?: (path: string) => void,
): AsyncGenerator<Transcript | Unreadable> {
  const { files, skipped } = listTranscriptFiles(paths);
  for (const path of skipped) onSkip?.(path);
  for (const file of files) yield* readTranscriptFile(file);
}

/**
 * The conversations of one file from `listTranscriptFiles`, as they are read, and then its faults, if any.
 * A small file is read at once: over thousands of them, waiting on streams would cost as much as reading.
 */
export function readTranscriptFile(path: string): (Transcript | Unreadable)[] | AsyncIterable<Transcript | Unreadable> {
  const name = sourceName(path);
  try {
    const chunks = readChunks(path);
    if (!Buffer.isBuffer(chunks)) return readStream(chunks, name);
    const reading = new FileReading(name);
    const first = reading.push(chunks);
    return first.length === 0 ? reading.end() : [...first, ...reading.end()];
  } catch (error) {
    return [{ source: name, error: explain(name, error).message }];
  }
}

async function* readStream(chunks: AsyncIterable<Buffer>, name: string): AsyncGenerator<Transcript | Unreadable> {
  const reading = new FileReading(name);
  try {
    for await (const chunk of chunks) yield* reading.push(chunk);
  } catch (error) {
    reading.stop(explain(name, error));
  }
  yield* reading.end();
}

function explain(name: string, error: unknown): InputError {
  const code = (error as NodeJS.ErrnoException).code ?? "";
  if (code.startsWith("Z_")) return new InputError(`${name}: this gzip file is cut off or damaged`);
  if (code !== "EISDIR") return fileError(name, error);
  return new InputError(`${name}: this folder holds no transcripts; expected JSON or JSON Lines files`);
}
