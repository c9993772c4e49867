import { globAimsAtCredential, isCredential, reachesCredentialStore } from "./credentials.js";
import { type Effect, type FileGroup, newEffect, RELATIVE, type Recursive, unresolvedEffect } from "./effect.js";
import { isOrdinaryPath, isOrdinaryRoot } from "./ordinary.js";
import {
  fromWindows,
  isAbsolute,
  isPlainPath,
  isWindowsPath,
  isWithin,
  join,
  LONGEST_PATH,
  parentOf,
  resolve,
} from "./paths.js";
import { coverOf } from "./pattern.js";
import type { Place } from "./place.js";

/** How a path is touched. */
export interface Access {
  readonly glob: boolean;
  readonly recursive: Recursive;
  /** Only names and sizes are looked at, which gives no secret away. */
  readonly namesOnly: boolean;
  readonly guessed: boolean;
}

const IN_PROJECT: readonly FileGroup[] = ["project"];
const OUTSIDE: readonly FileGroup[] = ["outside"];

/** The effect of touching `spelled` from the folder `cwd`. */
export function fileEffect(kind: Effect["kind"], spelled: string, access: Access, cwd: string, place: Place): Effect {
  if (spelled.length + cwd.length > LONGEST_PATH) return unresolvedEffect(kind, "the path is too long to judge");
  const effect = newEffect(kind);
  effect.root = place.root;
  effect.home = place.home;
  if (access.glob) effect.glob = true;
  if (access.recursive) effect.recursive = access.recursive;
  if (access.guessed) effect.guessed = true;
  const relative = ordinaryFromRoot(spelled, cwd, place);
  const path =
    relative !== undefined && !place.disk ? `${place.root}/${relative}` : locate(effect, spelled, cwd, place);
  if (effect.via === undefined) effect[RELATIVE] = relative;
  effect.path = path;
  effect.files = groupsOf(effect, path, access.namesOnly, place);
  return effect;
}

/** The path from the project's root, if that is an ordinary one. */
function ordinaryFromRoot(spelled: string, cwd: string, { root, windows, foldsCase }: Place): string | undefined {
  if (windows || foldsCase || !isOrdinaryRoot(root)) return undefined;
  if (cwd === root) return isOrdinaryPath(spelled) ? spelled : undefined;
  const isFromTop = isAbsolute(spelled);
  const start = isFromTop ? spelled : cwd;
  if (!isWithin(start, root)) return undefined;
  const below = start.slice(root.length + 1);
  if (!isOrdinaryPath(below)) return undefined;
  return isFromTop ? below : isOrdinaryPath(spelled) ? `${below}/${spelled}` : undefined;
}

/** Where a path leads. What is found on the way, such as a link, is noted on the effect. */
function locate(effect: Effect, spelled: string, cwd: string, place: Place): string {
  if (spelled === "." && !place.disk && !place.foldsCase) return cwd;
  const written = place.windows || isWindowsPath(spelled) ? fromWindows(spelled) : spelled;
  const isPlain = isPlainPath(written);
  const lexical = isPlain ? join(cwd, written) : resolve(cwd, written);
  const real = place.disk ? onDisk(effect.kind, join(cwd, written), place.disk.realPath) : lexical;
  if (real !== lexical) effect.via = lexical;
  if (place.foldsCase) effect.folds_case = true;
  if (!isPlain && (written.includes("..\\") || written.includes("\0")))
    effect.unresolved = "systems read this path in different ways";
  return place.foldsCase ? withRootSpelling(real, place.root) : real;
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
  const relative = effect[RELATIVE];
  const inProject = relative !== undefined || isWithin(path, place.root);
  let groups = inProject ? IN_PROJECT : OUTSIDE;
  for (const folder of place.scratch) if (isWithin(path, folder)) groups = [...groups, "scratch"];
  if (namesOnly) return groups;

  const { home } = place;
  const isSecret =
    (relative === undefined ? isCredential(path, effect) : effect.glob && globAimsAtCredential(relative)) ||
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
  for (const file of place.protected) if (coverOf(fold(path), effect, fold(file)) !== "none") return true;
  return false;
}
