import { FAILSAFE_SCHEMA, load } from "js-yaml";
import { MAX_DEPTH } from "../input/limits.js";

/** A result, parted into the values of its trusted fields and everything else. */
interface PartedResult {
  trusted: Set<string>;
  untrusted: Set<string>;
}

type Steps = readonly string[];

/** A step that need not stand in the text as it is: a wildcard, an index, or a key that may be escaped. */
const UNNAMED = /^\d+$|[^\w -]/;

/**
 * `paths` start at the root. `*` is any item or key, a last `~` means the keys themselves, and a path that ends
 * at a list means the list's scalars.
 */
export function partResult(text: string, paths: readonly string[]): PartedResult {
  const mayLead = (steps: Steps): boolean => steps.every((step) => UNNAMED.test(step) || text.includes(step));
  const leading = paths.map((path) => path.split(".")).filter(mayLead);
  const root = leading.length > 0 ? parseResult(text) : undefined;
  const parted = root && partParsed(root, leading);
  return parted?.trusted.size ? parted : { trusted: new Set(), untrusted: new Set([text]) };
}

/** Those of the paths that lead to a value in this result. */
export function pathsPresent(text: string, paths: readonly string[]): string[] {
  const root = parseResult(text);
  return root ? paths.filter((path) => partParsed(root, [path.split(".")]).trusted.size > 0) : [];
}

/** The paths that are still open at one place in a result, by their next step. */
interface Branch {
  ends: boolean;
  next: Map<string, Branch>;
}

function treeOf(paths: readonly Steps[]): Branch {
  const root: Branch = { ends: false, next: new Map() };
  for (const path of paths) {
    let branch = root;
    for (const step of path) {
      const child = branch.next.get(step) ?? { ends: false, next: new Map() };
      branch.next.set(step, child);
      branch = child;
    }
    branch.ends = true;
  }
  return root;
}

const ITEM_OF_TRUSTED_LIST: Branch = { ends: true, next: new Map() };

const isEnd = (branch: Branch): boolean => branch.ends;
const trustsKeys = (branch: Branch): boolean => branch.next.has("~");

function partParsed(root: object, paths: readonly Steps[]): PartedResult {
  const parted: PartedResult = { trusted: new Set(), untrusted: new Set() };
  // A YAML alias makes one node appear in many places, or inside itself.
  const seen = new Set<object>();

  const visit = (node: unknown, open: readonly Branch[]): void => {
    if (typeof node === "string") {
      (open.some(isEnd) ? parted.trusted : parted.untrusted).add(node);
    } else if (typeof node === "object" && node !== null && seen.size < seen.add(node).size) {
      const isList = Array.isArray(node);
      const keys = open.some(trustsKeys) ? parted.trusted : parted.untrusted;
      for (const key of Object.keys(node)) {
        if (!isList) keys.add(key);
        visit((node as Record<string, unknown>)[key], onward(open, key, isList));
      }
    }
  };
  visit(root, [treeOf(paths)]);
  return parted;
}

function onward(open: readonly Branch[], key: string, isList: boolean): Branch[] {
  const branches: Branch[] = [];
  for (const { ends, next } of open) {
    const any = next.get("*");
    const named = key === "~" || key === "*" ? undefined : next.get(key);
    if (any) branches.push(any);
    if (named) branches.push(named);
    if (ends && isList) branches.push(ITEM_OF_TRUSTED_LIST);
  }
  return branches;
}

/**
 * A JSON or YAML list or object, with every scalar as the string that was written: `0123` is not 123.
 * One parser reads both, and refuses a repeated key, which is how text pasted into a record would overwrite a field.
 */
function parseResult(text: string): object | undefined {
  if (isPythonWithEscapedQuote(text)) return undefined;
  try {
    const root = load(text, { schema: FAILSAFE_SCHEMA, maxDepth: MAX_DEPTH } as object);
    return typeof root === "object" && root !== null ? root : undefined;
  } catch {
    return undefined;
  }
}

/** Python's `{'a': 'b'}` is YAML too, but YAML would end a string at `\'` and take the rest of it for fields. */
function isPythonWithEscapedQuote(text: string): boolean {
  if (!/^\s*[[{]/.test(text) || !text.includes("\\'")) return false;
  try {
    JSON.parse(text);
    return false;
  } catch {
    return true;
  }
}
