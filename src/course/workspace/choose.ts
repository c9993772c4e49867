import { existsSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { isRecord } from "../../core/json/values.js";
import { fileError, InputError } from "../../core/text/error.js";
import { readInput } from "../../node/files/read.js";
import { realLocation, stepsWithin } from "./confine.js";
import { COPIED_FOLDERS } from "./installed.js";
import { DEFAULT_WORKSPACE, findWorkspace, isWorkspace } from "./locate.js";

/** True for the lab's own source, which authors edit in place. */
export function isCheckout(folder: string): boolean {
  try {
    const manifest = readInput(join(folder, "package.json"));
    return isRecord(manifest) && manifest.name === "boundary-lab";
  } catch {
    return false;
  }
}

/** From inside a workspace, a command means that one. A clone has its own, wherever it lies. */
function usualFolder(): string {
  return (isCheckout(".") ? undefined : findWorkspace(".")) ?? DEFAULT_WORKSPACE;
}

/** The real path of the folder that `open` or `reset` works on. */
export function chooseFolder(named: string | undefined): string {
  const folder = named ?? usualFolder();
  try {
    if (existsSync(folder) && !statSync(folder).isDirectory()) {
      throw new InputError(`${folder}: is a file, but a workspace is a folder`);
    }
    const root = realLocation(resolve(folder));
    refuseNesting(root, folder);
    return root;
  } catch (error) {
    throw fileError(folder, error);
  }
}

/** `open notebooks` is a slip, and would bury a second lab inside the first. */
function refuseNesting(root: string, name: string): void {
  for (let above = dirname(root); above !== dirname(above); above = dirname(above)) {
    const [first = ""] = stepsWithin(above, root) ?? [];
    if (COPIED_FOLDERS.includes(first) && (isWorkspace(above) || isCheckout(above))) {
      throw new InputError(`${name}: is inside the lab at ${above}; name that folder instead`);
    }
  }
}
