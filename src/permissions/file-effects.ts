import { isCredential, reachesCredentialStore } from "./credentials.js";
import { type Effect, type FileGroup, newEffect, unresolvedEffect } from "./effect.js";
import { fromWindows, isPlainPath, isWindowsPath, isWithin, join, LONGEST_PATH, parentOf, resolve } from "./paths.js";
import { coverOf, type Extent } from "./pattern.js";
import type { Place } from "./place.js";

/** How a path is touched. */
export interface Access extends Extent {
  /** Only names and sizes are looked at, which gives no secret away. */
  namesOnly?: boolean | undefined;
  guessed?: boolean | undefined;
}

const IN_PROJECT: readonly FileGroup[] = ["project"];
const OUTSIDE: readonly FileGroup[] = ["outside"];

/** The effect of touching `spelled` from the folder `cwd`. */
export function fileEffect(kind: Effect["kind"], spelled: string, access: Access, cwd: string, place: Place): Effect {
  if (spelled.length + cwd.length > LONGEST_PATH) return unresolvedEffect(kind, "the path is too long to judge");
  const written = place.windows || isWindowsPath(spelled) ? fromWindows(spelled) : spelled;
  const isPlain = isPlainPath(written);
  const lexical = isPlain ? join(cwd, written) : resolve(cwd, written);
  const real = place.disk ? onDisk(kind, join(cwd, written), place.disk.realPath) : lexical;
  const path = place.foldsCase ? withRootSpelling(real, place.root) : real;

  const effect = newEffect(kind);
  effect.path = path;
  effect.root = place.root;
  effect.home = place.home;
  if (real !== lexical) effect.via = lexical;
  if (access.glob) effect.glob = true;
  if (access.recursive) effect.recursive = access.recursive;
  if (access.guessed) effect.guessed = true;
  if (place.foldsCase) effect.folds_case = true;
  if (!isPlain && (written.includes("..\\") || written.includes("\0")))
    effect.unresolved = "systems read this path in different ways";
  effect.files = groupsOf(effect, path, access.namesOnly === true, place);
  return effect;
}

/** Deleting a link removes the link. Everything else goes through it. */
function onDisk(kind: Effect["kind"], path: string, realPath: (path: string) => string): string {
  const name = path.slice(path.lastIndexOf("/") + 1);
  return kind === "delete" && !/^\.{0,2}$/.test(name) ? join(realPath(parentOf(path)), name) : realPath(path);
}

function withRootSpelling(path: string, root: string): string {
  return isWithin(path.toLowerCase(), root.toLowerCase()) ? root + path.slice(root.length) : path;
}

function groupsOf(effect: Effect, path: string, namesOnly: boolean, place: Place): readonly FileGroup[] {
  const inProject = isWithin(path, place.root);
  let groups = inProject ? IN_PROJECT : OUTSIDE;
  for (const folder of place.scratch) if (isWithin(path, folder)) groups = [...groups, "scratch"];
  if (namesOnly) return groups;

  const { home } = place;
  const isSecret =
    isCredential(path, effect) ||
    (effect.via !== undefined && isCredential(effect.via, effect)) ||
    ((effect.glob || effect.recursive) &&
      (!inProject || isWithin(home, place.root)) &&
      reachesCredentialStore(path, effect, home));
  if (isSecret) groups = [...groups, "credentials"];
  return place.protected.length > 0 && changesOwnFile(effect, path, place) ? [...groups, "protected"] : groups;
}

function changesOwnFile(effect: Effect, path: string, place: Place): boolean {
  if (effect.kind !== "write" && effect.kind !== "delete") return false;
  const fold = (text: string): string => (place.foldsCase ? text.toLowerCase() : text);
  return place.protected.some((file) => coverOf(fold(path), effect, fold(file)) !== "none");
}
