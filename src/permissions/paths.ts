// Paths as strings, with no Node module. The normal form is absolute, with "/" between names and none at the end.

export const LONGEST_PATH = 4096;

const SLASH = 0x2f;
const PLAIN = /^\/?(?:\.?[^./\\\0][^/\\\0]*(?:\/(?!$)|$))+$/;
const WINDOWS_ROOT = /^(?:[a-z]:(?:[\\/]|$)|\\\\)/i;

export function isAbsolute(path: string): boolean {
  return path !== "" && path.charCodeAt(0) === SLASH;
}

export function isWindowsPath(path: string): boolean {
  return path.length > 1 && (path[1] === ":" || path[0] === "\\") && WINDOWS_ROOT.test(path);
}

/** `C:\a\b` as Git Bash spells it, `/c/a/b`, less the endings that Windows ignores in a name. */
export function fromWindows(path: string): string {
  return path
    .replaceAll("\\", "/")
    .replace(/^\/\/[?.]\/(?=[a-z]:)/i, "")
    .replace(/^\/\/(?:\?\/unc\/)?/i, "/unc/")
    .replace(/^([a-z]):\/?/i, (_, drive: string) => `/${drive.toLowerCase()}/`)
    .replace(/(?<=[^/. ])(?:[. ]+|:[^/]*)(?=\/|$)/g, "");
}

/** Joins without tidying, since `link/..` depends on the disk. */
export function join(folder: string, path: string): string {
  if (isAbsolute(path)) return path;
  return folder === "/" ? `/${path}` : `${folder}/${path}`;
}

/** True when no name is empty, `.` or `..`, and no character means different things to different systems. */
export function isPlainPath(path: string): boolean {
  return PLAIN.test(path);
}

/** The normal form of `path` as seen from `folder`, which is already in normal form. */
export function resolve(folder: string, path: string): string {
  if (path === ".") return folder;
  if (isPlainPath(path)) return join(folder, path);
  let resolved = isAbsolute(path) ? "/" : folder;
  const names: string[] = [];
  for (const name of namesOf(path, 0)) {
    if (name === "..") {
      if (names.pop() === undefined) resolved = parentOf(resolved);
    } else if (name !== "" && name !== ".") names.push(name);
  }
  return names.reduce(join, resolved);
}

/** True for the folder itself, and for anything below it. */
export function isWithin(path: string, folder: string): boolean {
  if (path.length <= folder.length) return path === folder;
  return (path.charCodeAt(folder.length) === SLASH && path.slice(0, folder.length) === folder) || folder === "/";
}

export function namesOf(path: string, from: number = isAbsolute(path) ? 1 : 0): string[] {
  // Several times faster than `split`, on the short strings that paths are.
  const names: string[] = [];
  for (let start = from; start < path.length; ) {
    const slash = path.indexOf("/", start);
    const end = slash < 0 ? path.length : slash;
    names.push(path.slice(start, end));
    start = end + 1;
  }
  return names;
}

export function baseName(path: string): string {
  const trimmed = path.endsWith("/") ? resolve("/", path) : path;
  return trimmed.slice(lastSlash(trimmed) + 1);
}

/** `lastIndexOf` leaves the compiled code, which costs more than the search. */
export function lastSlash(path: string): number {
  let at = path.length - 1;
  while (at >= 0 && path.charCodeAt(at) !== SLASH) at--;
  return at;
}

/** A name with an extension is taken for a file. */
export function mayBeFolder(path: string): boolean {
  return !/[^./\\]\.\w+$/.test(path);
}

export function parentOf(path: string): string {
  return path.slice(0, lastSlash(path)) || "/";
}
