import { lstatSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";

/** True when there is something at `path`, even a link that leads nowhere. */
export function isTaken(path: string): boolean {
  try {
    lstatSync(path);
    return true;
  } catch {
    return false;
  }
}

/** Where `path` leads once its links are followed. Its last parts need not exist yet. */
export function realLocation(path: string): string {
  if (isTaken(path) || path === dirname(path)) return realpathSync.native(path);
  return join(realLocation(dirname(path)), basename(path));
}

/** The names that lead from `root` down to `path`, or undefined when it lies elsewhere. Links are not followed. */
export function stepsWithin(root: string, path: string): string[] | undefined {
  const way = relative(root, path);
  const steps = way.split(sep).filter(Boolean);
  return steps[0] === ".." || isAbsolute(way) ? undefined : steps;
}

/** Like `stepsWithin`, for where `path` really leads. A broken or looping link leads nowhere inside. */
export function realStepsWithin(root: string, path: string): string[] | undefined {
  try {
    return stepsWithin(realLocation(root), realLocation(path));
  } catch {
    return undefined;
  }
}
