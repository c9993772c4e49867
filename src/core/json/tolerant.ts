import { type JSONVisitor, printParseErrorCode, visit } from "jsonc-parser";
import { InputError } from "../text/error.js";
import { MAX_DEPTH } from "../text/limits.js";
import { quoted } from "../text/printable.js";
import { type Problem, placeOf, type Source } from "./origin.js";
import type { Path } from "./values.js";

/** Text that ends in the middle of a value, as a log does while it is being written. */
export class CutOffError extends InputError {}

/** The same document without comments and trailing commas. Throws at its first real fault. */
export function toStrictJson(text: string, source: Source): string {
  const fail = (offset: number, message: string): never => {
    throw new InputError(`${placeOf(text, offset, source)}  ${message}`);
  };
  const open: (Set<string> | undefined)[] = [];
  const dropped: [offset: number, length: number][] = [];
  let lastComma = -1;
  let started = false;
  const onValue = (): void => {
    started = true;
    lastComma = -1;
  };
  const begin = (offset: number, keys?: Set<string>): void => {
    onValue();
    if (open.push(keys) > MAX_DEPTH) fail(offset, `nesting is deeper than the limit of ${MAX_DEPTH} levels`);
  };
  const end = (): void => {
    if (lastComma >= 0) dropped.push([lastComma, 1]);
    lastComma = -1;
    open.pop();
  };
  const visitor: JSONVisitor = {
    onObjectBegin: (offset) => begin(offset, new Set()),
    onArrayBegin: (offset) => begin(offset),
    onObjectEnd: end,
    onArrayEnd: end,
    onLiteralValue: onValue,
    onObjectProperty(key, offset) {
      const keys = open.at(-1);
      if (keys?.has(key)) fail(offset, `duplicate key ${quoted(key)}; keep only one of them`);
      keys?.add(key);
    },
    onSeparator(separator, offset) {
      if (separator === ",") lastComma = offset;
    },
    onComment: (offset, length) => void dropped.push([offset, length]),
    onError(code, offset, length) {
      const atEnd = text.slice(offset + length).trim() === "";
      if (!started && atEnd && length === 0) fail(offset, "the input is empty; expected a JSON value");
      const fault = printParseErrorCode(code);
      // The parser has already closed the list or object whose bracket it misses.
      const innermost = open.length > 0 ? (open.at(-1) ? "}" : "]") : undefined;
      const awaited = { CloseBraceExpected: "}", CloseBracketExpected: "]" }[fault as string] ?? innermost;
      if (atEnd && awaited && !/^[\]}]$/.test(text.slice(offset, offset + length))) {
        const place = placeOf(text, text.trimEnd().length, source);
        throw new CutOffError(`${place}  the JSON is cut off: it ends before its closing "${awaited}"`);
      }
      fail(offset, explain(fault, text.slice(offset, offset + Math.min(length, 200))));
    },
  };
  visit(text, visitor, { allowTrailingComma: true });

  let from = 0;
  const kept: string[] = [];
  for (const [offset, length] of dropped.sort(([a], [b]) => a - b)) {
    kept.push(text.slice(from, offset));
    from = offset + length;
  }
  return [...kept, text.slice(from)].join(" ");
}

const PYTHON_WORDS = new Map([
  ["True", "true"],
  ["False", "false"],
  ["None", "null"],
]);

const EXPLANATIONS: Record<string, string> = {
  PropertyNameExpected: "expected a key in double quotes",
  ValueExpected: "expected a value",
  ColonExpected: 'expected ":" after the key',
  CommaExpected: "expected a comma or a closing bracket",
  CloseBraceExpected: 'expected "}"',
  CloseBracketExpected: 'expected "]"',
  EndOfFileExpected: "expected the end of the document",
  UnexpectedEndOfComment: "expected */ to close this comment",
  UnexpectedEndOfString: "expected a closing quote on the same line",
  UnexpectedEndOfNumber: "expected more digits in this number",
  InvalidUnicode: "expected four hexadecimal digits after \\u; a plain backslash is written \\\\",
  InvalidEscapeCharacter: "expected a valid escape; a plain backslash is written \\\\",
  InvalidCharacter: "expected an escape such as \\t in place of a raw control character",
};

function explain(fault: string, token: string): string {
  const word = PYTHON_WORDS.get(token);
  if (word) return `found Python's ${token}; JSON spells it ${word}`;
  if (token.startsWith("'")) return 'found single quotes; JSON needs straight double quotes (")';
  if (/^[“”„‘’]|[“”]/.test(token)) return 'found curly quotes; JSON needs straight double quotes (")';
  if (/^[\u00a0\u200b\u202f\ufeff]/.test(token)) return "found an invisible or no-break space; use an ordinary space";
  if (token.startsWith("```")) return "found a Markdown code fence; remove the lines that start with ```";
  if (token.startsWith("#")) return "found a # comment; in JSON a comment starts with //";
  const found = token === "" ? "the end of the input" : quoted(token.replace(/^"|"$/g, ""));
  return `${EXPLANATIONS[fault] ?? "expected JSON (keys and text need double quotes)"}, but found ${found}`;
}

/** The numbers that `picks` accepts, each as it is written. */
export function numbersInJson(
  text: string,
  picks: (literal: string) => boolean,
): { literal: string; offset: number; path: Path }[] {
  const found: ReturnType<typeof numbersInJson> = [];
  const onLiteralValue: JSONVisitor["onLiteralValue"] = (value, offset, length, _line, _column, pathOf) => {
    if (typeof value !== "number") return;
    const literal = text.slice(offset, offset + length);
    if (picks(literal)) found.push({ literal, offset, path: pathOf() });
  };
  visit(text, { onLiteralValue }, { allowTrailingComma: true });
  return found;
}

interface Wanted {
  children: Map<string | number, Wanted>;
  keyOffset?: number;
  offset?: number;
}

/** The offset of each problem's value, or of its nearest ancestor, in one pass that builds no tree. */
export function locateInJson(text: string, problems: readonly Problem[]): number[] {
  const root: Wanted = { children: new Map() };
  let missing = 1;
  const chains = problems.map(({ path }) => {
    const chain = [root];
    for (const step of path) {
      const { children } = chain.at(-1) as Wanted;
      if (!children.has(step)) {
        children.set(step, { children: new Map() });
        missing++;
      }
      chain.push(children.get(step) as Wanted);
    }
    return chain;
  });

  const open: { wanted: Wanted | undefined; step: string | number }[] = [];
  const allFound = Symbol("all found");
  const onValue = (offset: number): Wanted | undefined => {
    const parent = open.at(-1);
    const wanted = parent ? parent.wanted?.children.get(parent.step) : root;
    if (typeof parent?.step === "number") parent.step++;
    if (wanted) wanted.offset = offset;
    if (wanted && --missing === 0) throw allFound;
    return wanted;
  };
  const visitor: JSONVisitor = {
    onObjectBegin: (offset) => void open.push({ wanted: onValue(offset), step: "" }),
    onArrayBegin: (offset) => void open.push({ wanted: onValue(offset), step: 0 }),
    onObjectEnd: () => void open.pop(),
    onArrayEnd: () => void open.pop(),
    onLiteralValue: (_value, offset) => void onValue(offset),
    onObjectProperty(key, offset) {
      const parent = open.at(-1);
      if (parent) parent.step = key;
      const wanted = parent?.wanted?.children.get(key);
      if (wanted) wanted.keyOffset = offset;
    },
  };
  try {
    visit(text, visitor, { allowTrailingComma: true });
  } catch (stop) {
    if (stop !== allFound) throw stop;
  }
  return chains.map((chain, index) => {
    const found = chain.findLast(({ offset }) => offset !== undefined);
    return (problems[index]?.atKey ? found?.keyOffset : undefined) ?? found?.offset ?? 0;
  });
}
