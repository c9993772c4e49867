import { existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { fileError, InputError } from "./error.js";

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

/** Stops an output option from replacing one of the command's own inputs, under any of its names. */
export function refuseToOverwrite(output: string, inputs: readonly string[]): void {
  const identify = (path: string): string | undefined => {
    const stats = existsSync(path) ? statSync(path, { bigint: true }) : undefined;
    return stats?.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
  };
  const target = identify(output);
  if (target !== undefined && inputs.some((input) => identify(input) === target)) {
    throw new InputError(`${output}: this is also an input; choose another name for the output`);
  }
}
