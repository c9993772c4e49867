import type { Recursive } from "./effect.js";
import { fromWindows, isAbsolute, isWindowsPath, isWithin, lastSlash, namesOf, resolve } from "./paths.js";
import { globMatchesName, hasWildcard, isWildcard, matchesName, mayShareName } from "./wildcards.js";

/** A path in a rule. It covers what it names and everything below that. */
export interface PathPattern {
  written: string;
  from: "root" | "home" | "disk";
  /** The names before the first wildcard. */
  fixed: string;
  /** The names from there on. */
  wild: readonly string[];
  /** `fixed` names something below the root, so a path from the root compares with it as it stands. */
  isInRoot: boolean;
  /** `fixed` as it was last resolved. The root and the home seldom change from one effect to the next. */
  last: { base: string; folder: string } | undefined;
}

/** The files that an effect touches. */
export interface Extent {
  glob?: boolean | undefined;
  recursive?: Recursive | undefined;
}

/** How many of the files that an effect could touch are covered. */
export type Cover = "all" | "some" | "none";

export function parsePattern(written: string): PathPattern {
  const text = isWindowsPath(written) || written.includes("\\") ? fromWindows(written) : written;
  const from = /^~(?:\/|$)/.test(text) ? "home" : isAbsolute(text) ? "disk" : "root";
  const names = (from === "home" ? text.slice(1) : text).split("/").filter((name) => name !== "" && name !== ".");
  while (names.at(-1) === "**") names.pop();
  const firstWild = names.findIndex((name) => hasWildcard(name));
  const wild = firstWild < 0 ? [] : names.splice(firstWild);
  const isInRoot = from === "root" && names.length > 0 && !names.includes("..");
  return { written, from, fixed: names.join("/") || ".", wild, isInRoot, last: undefined };
}

/** The folder that a pattern's fixed names lead to from `base`. */
export function folderOf(pattern: PathPattern, base: string): string {
  if (pattern.last?.base !== base) pattern.last = { base, folder: resolve(base, pattern.fixed) };
  return pattern.last.folder;
}

/** How much of `path` lies in `folder`, or in the part of it that the `wild` names match. */
export function coverOf(path: string, extent: Extent, folder: string, wild: readonly string[] = []): Cover {
  if (isWithin(path, folder)) {
    if (wild.length === 0) return "all";
    // `**/name` usually matches at the last name, which needs no search.
    const isAnywhere = wild.length === 2 && wild[0] === "**" && !extent.glob && path.length > folder.length;
    if (isAnywhere && matchesName(wild[1] as string, path.slice(lastSlash(path) + 1))) return "all";
    return coverOfNames(namesOf(folder === "/" ? path : path.slice(folder.length) || "/"), extent, [], wild);
  }
  if (!extent.glob) return extent.recursive && isWithin(folder, path) ? "some" : "none";
  return differsBeforeWildcard(path, folder) ? "none" : coverOfNames(namesOf(path), extent, namesOf(folder), wild);
}

function coverOfNames(
  names: readonly string[],
  extent: Extent,
  fixed: readonly string[],
  wild: readonly string[],
): Cover {
  const pattern = [...fixed, ...wild];
  const isWild = (index: number): boolean => index >= fixed.length;
  const isGlob = (name: string): boolean => extent.glob === true && hasWildcard(name);

  const surely = (name: string, index: number): boolean => {
    const wanted = pattern[index] as string;
    if (!isWild(index)) return name === wanted;
    return isGlob(name)
      ? name !== "**" && !/[?[]/.test(wanted) && matchesName(wanted, name)
      : matchesName(wanted, name);
  };
  const perhaps = (name: string, index: number): boolean => {
    const wanted = pattern[index] as string;
    if (!isGlob(name)) return surely(name, index);
    return isWild(index) && hasWildcard(wanted) ? mayShareName(name, wanted) : globMatchesName(name, wanted);
  };

  if (advance(names, pattern, surely, false).includes(pattern.length)) return "all";
  if (!extent.glob && !extent.recursive) return "none";
  const reached = advance(names, pattern, perhaps, extent.glob === true);
  // Any folder might hold a match for `**/name`, so such a pattern counts only for files that are named.
  const reachesInside = extent.recursive && reached.length > 0 && wild[0] !== "**";
  return reached.includes(pattern.length) || reachesInside ? "some" : "none";
}

function differsBeforeWildcard(glob: string, folder: string): boolean {
  for (let at = 0; at < glob.length && at < folder.length && !isWildcard(glob.charCodeAt(at)); at++)
    if (glob.charCodeAt(at) !== folder.charCodeAt(at)) return true;
  return false;
}

/** The positions in the pattern at which the names can end. Its length stands for a full match. */
function advance(
  names: readonly string[],
  pattern: readonly string[],
  matches: (name: string, index: number) => boolean,
  namesMaySpan: boolean,
): number[] {
  const add = (positions: number[], index: number): unknown => positions.includes(index) || positions.push(index);
  let positions = [0];
  for (const name of names) {
    const next = namesMaySpan && name === "**" ? positions : [];
    // The loop also visits what is added along the way, which lets `**` match nothing, or several names.
    for (const index of positions) {
      if (index === pattern.length) return [index];
      if (pattern[index] === "**") {
        add(next, index);
        add(positions, index + 1);
      } else if (matches(name, index)) add(next, index + 1);
    }
    positions = next;
  }
  return positions;
}
