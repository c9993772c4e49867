// Paths as strings, with no Node module. The normal form is absolute, with "/" between names and none at the end.

export const LONGEST_PATH = 4096;

const SLASH = 0x2f;
const UNTIDY = /(?:^|\/)\.{0,2}(?:\/|$)/;
const WINDOWS_ROOT = /^(?:[a-z]:(?:[\\/]|$)|\\\\)/i;

export function isAbsolute(path: string): boolean {
  return path.charCodeAt(0) === SLASH;
}

export function isWindowsPath(path: string): boolean {
  return (path[1] === ":" || path[0] === "\\") && WINDOWS_ROOT.test(path);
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

/** The normal form of `path` as seen from `folder`, which is already in normal form. */
export function resolve(folder: string, path: string): string {
  if (path === ".") return folder;
  if (!UNTIDY.test(path)) return join(folder, path);
  const names: string[] = [];
  for (const name of join(folder, path).split("/")) {
    if (name === "..") names.pop();
    else if (name !== "" && name !== ".") names.push(name);
  }
  return `/${names.join("/")}`;
}

/** True for the folder itself, and for anything below it. */
export function isWithin(path: string, folder: string): boolean {
  if (path.length === folder.length) return path === folder;
  return (path.charCodeAt(folder.length) === SLASH && path.startsWith(folder)) || folder === "/";
}

export function namesOf(path: string): string[] {
  // Several times faster than `split`, on the short strings that paths are.
  const names: string[] = [];
  for (let start = 1; start < path.length; ) {
    const slash = path.indexOf("/", start);
    const end = slash < 0 ? path.length : slash;
    names.push(path.slice(start, end));
    start = end + 1;
  }
  return names;
}

export function baseName(path: string): string {
  const trimmed = path.endsWith("/") ? resolve("/", path) : path;
  return trimmed.slice(trimmed.lastIndexOf("/") + 1);
}

/** A name with an extension is taken for a file. */
export function mayBeFolder(path: string): boolean {
  return !/[^./\\]\.\w+$/.test(path);
}

export function parentOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/")) || "/";
}
