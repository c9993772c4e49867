import { FAILSAFE_SCHEMA, load } from "js-yaml";
import { MAX_DEPTH } from "../input/limits.js";

/** A result, parted into the values of its trusted fields and everything else. */
export interface PartedResult {
  trusted: string[];
  untrusted: string[];
}

/**
 * `paths` start at the root. `*` is any item or key, a last `~` means the keys themselves, and a path that ends
 * at a list means the list's scalars.
 */
export function partResult(text: string, paths: readonly string[]): PartedResult {
  const root = parseResult(text);
  return root ? partParsed(root, paths) : { trusted: [], untrusted: [text] };
}

/** Those of the paths that lead to a value in this result. */
export function pathsPresent(text: string, paths: readonly string[]): string[] {
  const root = parseResult(text);
  return root ? paths.filter((path) => partParsed(root, [path]).trusted.length > 0) : [];
}

function partParsed(root: object, paths: readonly string[]): PartedResult {
  const parted: PartedResult = { trusted: [], untrusted: [] };
  // A YAML alias makes one node appear in many places, or inside itself.
  const seen = new Set<object>();
  const keys = new Set<string>();

  const visit = (node: unknown, open: readonly string[][], depth: number): void => {
    if (typeof node === "string") {
      parted[open.some((steps) => steps.length <= depth) ? "trusted" : "untrusted"].push(node);
    } else if (typeof node === "object" && node !== null && seen.size < seen.add(node).size) {
      const isList = Array.isArray(node);
      const trustsKeys = !isList && open.some((steps) => steps[depth] === "~" && steps.length === depth + 1);
      for (const [key, child] of Object.entries(node)) {
        if (trustsKeys) parted.trusted.push(key);
        else if (!isList) keys.add(key);
        const leadsOn = (steps: string[]): boolean =>
          steps[depth] === "*" || steps[depth] === key || (isList && steps.length === depth);
        visit(child, open.length > 0 ? open.filter(leadsOn) : open, depth + 1);
      }
    }
  };
  visit(
    root,
    paths.map((path) => path.split(".")),
    0,
  );
  for (const key of keys) parted.untrusted.push(key);
  return parted;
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
