import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isRecord } from "../../core/json/values.js";
import { fileError, InputError } from "../../core/text/error.js";
import { readInput } from "../../node/files/read.js";
import { writeWhole } from "../../node/files/write.js";
import { isTaken, realStepsWithin } from "./confine.js";
import { BOOKKEEPING } from "./locate.js";

const RECORD = `${BOOKKEEPING}/files.json`;
const VERSION = 1;

/** The package's folders that a workspace holds a copy of. */
export const COPIED_FOLDERS = ["notebooks", "exercises", "solutions", "data", "skills", "docs", "schemas"];

/** A file as a workspace receives it. */
export interface ShippedFile {
  /** From the workspace's root, with forward slashes on every system. */
  path: string;
  content: Buffer;
}

/** For each path, the SHA-256 of the version that the lab last gave this workspace. */
export type Installed = Map<string, string>;

/** The place of a workspace's file. A workspace may come from someone else, so its links are not taken on trust. */
export function placeIn(root: string, path: string): string {
  const file = join(root, path);
  if (realStepsWithin(root, file)) return file;
  throw new InputError(`${file}: a symbolic link here does not lead to a place inside the workspace`);
}

export function readIfPresent(file: string): Buffer | undefined {
  try {
    return isTaken(file) ? readFileSync(file) : undefined;
  } catch (error) {
    throw fileError(file, error);
  }
}

/** A missing, damaged or later record counts as empty: then every file that differs is taken for the learner's. */
export function readInstalled(root: string): Installed {
  const file = placeIn(root, RECORD);
  try {
    const record = readInput(file);
    if (!isRecord(record) || record.version !== VERSION || !isRecord(record.files)) return new Map();
    return new Map(Object.entries(record.files).map(([path, hash]) => [path, String(hash)]));
  } catch {
    return new Map();
  }
}

export function writeInstalled(root: string, installed: Installed): void {
  const file = placeIn(root, RECORD);
  const text = `${JSON.stringify({ version: VERSION, files: Object.fromEntries(installed) }, null, 2)}\n`;
  if (readIfPresent(file)?.toString() !== text) writeWhole(file, text);
}
