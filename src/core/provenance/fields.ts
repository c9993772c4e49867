// Paths start at a result's root. `*` is any item or key, a last `~` means the keys themselves, and a path that ends
// at a list means the list's scalars.
import { FAILSAFE_SCHEMA, load } from "js-yaml";
import { MAX_DEPTH } from "../text/limits.js";

/** A result, split into the values of its trusted fields and everything else. */
export interface Fields {
  trusted: Set<string>;
  untrusted: Set<string>;
}

type Steps = readonly string[];

/** A result that does not parse, or has none of the trusted fields, is one untrusted text. */
export function splitResult(text: string, paths: readonly string[]): Fields {
  const possible = paths.map((path) => path.split(".")).filter((steps) => hasKeysOf(steps, text));
  const fields = splitParsed(possible.length > 0 ? parseResult(text) : undefined, possible);
  return fields.trusted.size > 0 ? fields : { trusted: new Set(), untrusted: new Set([text]) };
}

/** Those of the paths that lead to a value in this result. */
export function pathsPresent(text: string, paths: readonly string[]): string[] {
  const root = parseResult(text);
  return paths.filter((path) => splitParsed(root, [path.split(".")]).trusted.size > 0);
}

/** A step that need not appear in the text as it is: a wildcard, an index, or a key that may be escaped. */
const NOT_A_PLAIN_KEY = /^\d+$|[^\w -]/;

function hasKeysOf(steps: Steps, text: string): boolean {
  return steps.every((step) => NOT_A_PLAIN_KEY.test(step) || text.includes(step));
}

function splitParsed(root: object | undefined, paths: readonly Steps[]): Fields {
  const [trusted, untrusted] = [new Set<string>(), new Set<string>()];
  // A YAML alias makes one node appear in many places, or inside itself.
  const seen = new Set<object>();

  /** `leading` are the paths whose first `depth` steps lead to this node. */
  function visit(node: unknown, leading: readonly Steps[], depth: number): void {
    if (typeof node === "string") (leading.some((steps) => steps.length <= depth) ? trusted : untrusted).add(node);
    if (typeof node !== "object" || node === null || seen.has(node)) return;
    seen.add(node);
    const isList = Array.isArray(node);
    const keys = leading.some((steps) => steps[depth] === "~") ? trusted : untrusted;
    for (const key of Object.keys(node)) {
      if (!isList) keys.add(key);
      const onward = leading.filter((steps) => (steps.length <= depth ? isList : leadsTo(key, steps[depth])));
      visit((node as Record<string, unknown>)[key], onward, depth + 1);
    }
  }

  visit(root, paths, 0);
  return { trusted, untrusted };
}

function leadsTo(key: string, step: string | undefined): boolean {
  return step === "*" || (step === key && step !== "~");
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
