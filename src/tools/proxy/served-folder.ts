import { statSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, relative, resolve } from "node:path";
import type { Policy } from "../../core/policy/policy.js";
import { InputError } from "../../core/text/error.js";
import { packagePath } from "../../node/package-path.js";

/**
 * The project's root, and where the server starts a relative path. Both are normally the working directory. But the
 * reference filesystem server starts from the first folder that it is given, and clients often start it from elsewhere.
 */
export function foldersFor(command: readonly string[], policy: Policy, root?: string): { root?: string; cwd?: string } {
  if (root !== undefined && !isFolder(root)) throw new InputError(`${root}: --root must be a folder that exists`);
  const at = command.findIndex((word) => word.includes("server-filesystem"));
  const given = at < 0 ? [] : command.slice(at + 1).map((word) => resolve(word.replace(/^~(?=[\\/]|$)/, homedir)));
  const served = given.find(isFolder);
  if (served === undefined) return { root };
  const isShipped = policy.files.includes(packagePath("data", "policies", "filesystem.yaml"));
  const way = relative(served, process.cwd());
  const startedElsewhere = way.startsWith("..") || isAbsolute(way);
  return { root: root ?? (isShipped && startedElsewhere ? served : undefined), cwd: served };
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}
