// A JavaScript number keeps about 16 digits, so two long ids can become one. These checks refuse such numbers by name.
import { InputError } from "./error.js";
import { numbersInJson } from "./json-tolerant.js";
import { MAX_DEPTH } from "./limits.js";
import { type Problem, placeOf, type Source } from "./origin.js";
import { oneLine } from "./printable.js";
import { describePath, isExactNumber, type Path } from "./values.js";

const MOST_LISTED = 20;

/** Only a number with 16 digits, or an exponent of three, can be rounded. Most files have neither. */
const MAY_BE_ROUNDED = /\d[\d.]{15}|\d[eE][+-]?\d{3}/;

/** Throws if parsing would change a number in this JSON. `isKept` picks out those that the caller reads exactly. */
export function refuseRoundedNumbers(text: string, source: Source, isKept?: (literal: string) => boolean): void {
  if (!MAY_BE_ROUNDED.test(text)) return;
  const rounded = numbersInJson(text, (literal) => isRounded(literal) && !isKept?.(literal));
  if (rounded.length === 0) return;
  const lines = rounded.slice(0, MOST_LISTED).map(({ literal, offset, path }) => {
    const fault = `is ${oneLine(literal, 80)}, which would be rounded to ${Number(literal)}`;
    return `${placeOf(text, offset, source)}  ${describePath(path)} ${fault}; put an id in quotes, or use fewer digits`;
  });
  throw new InputError(lines, rounded.length);
}

function isRounded(literal: string): boolean {
  const number = Number(literal);
  return !Number.isFinite(number) || decimalOf(literal) !== decimalOf(String(number));
}

/** One spelling for each size: 1.50, 15e-1 and 0.15E1 all give "15e-1". */
function decimalOf(literal: string): string {
  const [, whole = "", fraction = "", exponent = "0"] = /(\d+)\.?(\d*)(?:e(.+))?/i.exec(literal) ?? [];
  const digits = (whole + fraction).replace(/^0+/, "");
  let end = digits.length;
  while (digits[end - 1] === "0") end--;
  return end === 0 ? "0" : `${digits.slice(0, end)}e${Number(exponent) - fraction.length + digits.length - end}`;
}

/** The first number in a value that JSON cannot hold, or that may have been rounded before it got here. */
export function inexactNumberIn(value: unknown, depth: number = 0): Problem | undefined {
  if (typeof value === "bigint") return { path: [], message: `is the BigInt ${value}; put an id in quotes` };
  if (typeof value === "number") return isExactNumber(value) ? undefined : { path: [], message: whyInexact(value) };
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return undefined;
  if (depth > MAX_DEPTH) throw new InputError(`the input's nesting is deeper than the limit of ${MAX_DEPTH} levels`);
  const steps: Iterable<Path[number]> = Array.isArray(value) ? value.keys() : Object.keys(value);
  for (const step of steps) {
    const inner = inexactNumberIn((value as Record<string, unknown>)[step], depth + 1);
    if (inner) return { ...inner, path: [step, ...inner.path] };
  }
  return undefined;
}

function whyInexact(value: number): string {
  if (Number.isNaN(value)) return "must be a number, but is NaN";
  return Number.isFinite(value)
    ? `is about ${value}, which is too large to be told from its neighbours; put an id in quotes`
    : `must be a finite number, but is ${value}`;
}
