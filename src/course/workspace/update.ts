import { posix } from "node:path";
import { InputError } from "../../core/text/error.js";
import { sha256 } from "../../node/digest.js";
import { writeWhole } from "../../node/files/write.js";
import type { ShippedFile } from "./installed.js";
import { placeIn, readIfPresent, readInstalled, writeInstalled } from "./installed.js";

/** What an update did to one of the lab's files. */
export type Change =
  | { kind: "added" | "refreshed"; path: string }
  | { kind: "kept"; path: string; newVersion: string }
  | { kind: "failed"; path: string; reason: string };

/** Creates a workspace, or brings one up to date. It replaces only bytes that the lab itself put there. */
export function updateWorkspace(root: string, shipped: ShippedFile[]): Change[] {
  const installed = readInstalled(root);
  // A folder that cannot be written fails here, once, and not for each file.
  writeInstalled(root, installed);
  const changes = shipped.flatMap((file): Change | [] => {
    try {
      const change = updateFile(root, file, installed.get(file.path));
      installed.set(file.path, sha256(file.content));
      return change ?? [];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { kind: "failed", path: file.path, reason: error.message };
    }
  });
  writeInstalled(root, installed);
  return changes;
}

function updateFile(root: string, { path, content }: ShippedFile, lastGiven?: string): Change | undefined {
  const file = placeIn(root, path);
  const present = readIfPresent(file);
  if (present?.equals(content)) return undefined;
  if (!present || sha256(present) === lastGiven) {
    writeWhole(file, content);
    return { kind: present ? "refreshed" : "added", path };
  }
  if (sha256(content) === lastGiven) return undefined;
  return { kind: "kept", path, newVersion: putBeside(root, { path, content }, lastGiven) };
}

/** Writes NAME.new.EXT, over an earlier one only if the learner has not touched that either. */
function putBeside(root: string, { path, content }: ShippedFile, lastGiven?: string): string {
  const { dir, name, ext } = posix.parse(path);
  for (let copy = 1; ; copy++) {
    const candidate = `${dir}/${name}.new${copy === 1 ? "" : copy}${ext}`;
    const file = placeIn(root, candidate);
    const present = readIfPresent(file);
    if (present && !present.equals(content) && sha256(present) !== lastGiven) continue;
    writeWhole(file, content);
    return candidate;
  }
}
