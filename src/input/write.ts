import { mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { fileError } from "./error.js";

/** Replaces a file only once the new content is complete, making its folder if need be. */
export function writeWhole(path: string, content: string | Buffer, options: { mode?: number } = {}): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    // Renaming over a device or a pipe, such as /dev/stdout, would destroy it.
    if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) writeFileSync(path, content);
    else writeFileAtomic.sync(path, content, options);
  } catch (error) {
    throw fileError(path, error);
  }
}
