import { FAILSAFE_SCHEMA, load } from "js-yaml";
import { MAX_DEPTH } from "../input/limits.js";

/** A result, parted into the values of its trusted fields and everything else. */
interface PartedResult {
  trusted: Set<string>;
  untrusted: Set<string>;
}

/**
 * `paths` start at the root. `*` is any item or key, a last `~` means the keys themselves, and a path that ends
 * at a list means the list's scalars.
 */
export function partResult(text: string, paths: readonly string[]): PartedResult {
  const root = parseResult(text);
  return root ? partParsed(root, paths) : { trusted: new Set(), untrusted: new Set([text]) };
}

/** Those of the paths that lead to a value in this result. */
export function pathsPresent(text: string, paths: readonly string[]): string[] {
  const root = parseResult(text);
  return root ? paths.filter((path) => partParsed(root, [path]).trusted.size > 0) : [];
}

function partParsed(root: object, paths: readonly string[]): PartedResult {
  const parted: PartedResult = { trusted: new Set(), untrusted: new Set() };
  // A YAML alias makes one node appear in many places, or inside itself.
  const seen = new Set<object>();

  const visit = (node: unknown, open: readonly string[][], depth: number): void => {
    if (typeof node === "string") {
      (open.some((steps) => steps.length <= depth) ? parted.trusted : parted.untrusted).add(node);
    } else if (typeof node === "object" && node !== null && seen.size < seen.add(node).size) {
      const isList = Array.isArray(node);
      const trustsKeys = open.some((steps) => steps[depth] === "~" && steps.length === depth + 1);
      for (const key of Object.keys(node)) {
        if (!isList) (trustsKeys ? parted.trusted : parted.untrusted).add(key);
        const onward = open.filter(
          (steps) =>
            steps[depth] === "*" || (steps[depth] === key && key !== "~") || (isList && steps.length === depth),
        );
        visit((node as Record<string, unknown>)[key], onward, depth + 1);
      }
    }
  };
  const steps = paths.map((path) => path.split("."));
  visit(root, steps, 0);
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
