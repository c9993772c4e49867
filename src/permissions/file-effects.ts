import { isCredential, reachesCredentialStore } from "./credentials.js";
import type { Effect, FileGroup } from "./effect.js";
import { fromWindows, isWindowsPath, isWithin, join, LONGEST_PATH, parentOf, resolve } from "./paths.js";
import { coverOf, type Extent } from "./pattern.js";
import type { Place } from "./place.js";

/** How a path is touched. */
export interface Access extends Extent {
  /** Only names and sizes are looked at, which gives no secret away. */
  namesOnly?: boolean | undefined;
  guessed?: boolean | undefined;
}

const IN_PROJECT: readonly FileGroup[] = Object.freeze(["project"]);
const OUTSIDE: readonly FileGroup[] = Object.freeze(["outside"]);

/** The effect of touching `spelled` from the folder `cwd`. */
export function fileEffect(kind: Effect["kind"], spelled: string, access: Access, cwd: string, place: Place): Effect {
  if (spelled.length + cwd.length > LONGEST_PATH) return { kind, unresolved: "the path is too long to judge" };
  const written = place.windows || isWindowsPath(spelled) ? fromWindows(spelled) : spelled;
  const lexical = resolve(cwd, written);
  const real = place.disk ? onDisk(kind, join(cwd, written), place.disk.realPath) : lexical;
  const path = place.foldsCase ? withRootSpelling(real, place.root) : real;

  const effect: Effect = {
    kind,
    path,
    files: groupsOf(kind, path, lexical, access, place),
    root: place.root,
    home: place.home,
  };
  if (real !== lexical) effect.via = lexical;
  if (access.glob) effect.glob = true;
  if (access.recursive) effect.recursive = access.recursive;
  if (access.guessed) effect.guessed = true;
  if (place.foldsCase) effect.folds_case = true;
  if (written.includes("..\\") || written.includes("\0"))
    effect.unresolved = "systems read this path in different ways";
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

function groupsOf(
  kind: Effect["kind"],
  path: string,
  lexical: string,
  access: Access,
  place: Place,
): readonly FileGroup[] {
  const inProject = isWithin(path, place.root);
  let groups = inProject ? IN_PROJECT : OUTSIDE;
  for (const folder of place.scratch) if (isWithin(path, folder)) groups = [...groups, "scratch"];
  if (access.namesOnly) return groups;

  const { home } = place;
  const isSecret =
    isCredential(path, access) ||
    (lexical !== path && isCredential(lexical, access)) ||
    ((access.glob || access.recursive) &&
      (!inProject || isWithin(home, place.root)) &&
      reachesCredentialStore(path, access, home));
  if (isSecret) groups = [...groups, "credentials"];

  if (kind === "write" || kind === "delete") {
    const fold = (text: string): string => (place.foldsCase ? text.toLowerCase() : text);
    const reaches = (file: string): boolean => coverOf(fold(path), access, fold(file)) !== "none";
    if (place.protected.some(reaches)) groups = [...groups, "protected"];
  }
  return groups;
}
