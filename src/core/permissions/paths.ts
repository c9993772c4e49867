// Paths as strings, with no Node module. The normal form is absolute, with "/" between names and none at the end.

export const LONGEST_PATH = 4096;

const WINDOWS_ROOT = /^(?:[a-z]:(?:[\\/]|$)|\\\\)/i;

export function isAbsolute(path: string): boolean {
  return path.startsWith("/");
}

export function isWindowsPath(path: string): boolean {
  return WINDOWS_ROOT.test(path);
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

/** The normal form of `path` as seen from `folder`. */
export function resolve(folder: string, path: string): string {
  const names: string[] = [];
  for (const name of namesOf(join(folder, path))) {
    if (name === "..") names.pop();
    else if (name !== ".") names.push(name);
  }
  return `/${names.join("/")}`;
}

/** True for the folder itself, and for anything below it. */
export function isWithin(path: string, folder: string): boolean {
  return path === folder || folder === "/" || path.startsWith(`${folder}/`);
}

export function namesOf(path: string): string[] {
  return path.split("/").filter((name) => name !== "");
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
