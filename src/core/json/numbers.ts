// A JavaScript number keeps about 16 digits, so two long ids can become one. These checks refuse such numbers by name.
import { InputError } from "../text/error.js";
import { MAX_DEPTH } from "../text/limits.js";
import { oneLine } from "../text/printable.js";
import { type Problem, placeOf, type Source } from "./origin.js";
import { numbersInJson } from "./tolerant.js";
import { describePath, isExactNumber } from "./values.js";

const MOST_LISTED = 20;

/** Only a number with 16 digits, or an exponent of three, can be rounded. Most files have neither. */
const MAY_BE_ROUNDED = /\d[\d.]{15}|\d[eE][+-]?\d{3}/;

/** Throws for the numbers in this JSON that parsing would change, or for those that `isRefused` picks. */
export function refuseRoundedNumbers(text: string, source: Source, isRefused = isRounded): void {
  const refused = MAY_BE_ROUNDED.test(text) ? numbersInJson(text, isRefused) : [];
  if (refused.length === 0) return;
  const lines = refused
    .slice(0, MOST_LISTED)
    .map(
      ({ literal, offset, path }) => `${placeOf(text, offset, source)}  ${describePath(path)} ${whyRefused(literal)}`,
    );
  throw new InputError(lines, refused.length);
}

/** Completes a sentence that starts with the number's path. */
export function whyRefused(literal: string): string {
  const fault = isRounded(literal) ? `would be rounded to ${Number(literal)}` : "cannot be told from its neighbours";
  return `is ${oneLine(literal, 80)}, which ${fault}; put an id in quotes, or use fewer digits`;
}

/** A whole number that a double cannot tell from the next one. */
export function isLongInteger(literal: string): boolean {
  return /^-?\d+$/.test(literal) && !Number.isSafeInteger(Number(literal));
}

export function isRounded(literal: string): boolean {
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
  for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
    const inner = inexactNumberIn((value as Record<string, unknown>)[key], depth + 1);
    if (inner) return { ...inner, path: [key, ...inner.path] };
  }
  return undefined;
}

function whyInexact(value: number): string {
  if (Number.isNaN(value)) return "must be a number, but is NaN";
  return Number.isFinite(value)
    ? `is about ${value}, which is too large to be told from its neighbours; put an id in quotes`
    : `must be a finite number, but is ${value}`;
}
