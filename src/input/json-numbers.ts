// A JavaScript number keeps about 16 digits, so two long ids can become one. These checks refuse such numbers by name.
import { InputError } from "./error.js";
import { numbersInJson } from "./json-tolerant.js";
import { MAX_DEPTH } from "./limits.js";
import { type Problem, placeOf, type Source } from "./origin.js";
import { oneLine } from "./printable.js";
import { describePath, isExactNumber } from "./values.js";

const MOST_LISTED = 20;

/**
 * Only a number with 16 digits, or an exponent of three, can be rounded. Most files have neither.
 * Written out in full, and not as {16}, the first pattern lets the search skip ahead, and runs seven times as fast.
 */
const MAY_BE_ROUNDED = [new RegExp("[\\d.]".repeat(16)), /\d[eE][+-]?\d{3}/];

/** Throws if parsing would change a number in this JSON. `isKept` picks out those that the caller reads exactly. */
export function refuseRoundedNumbers(text: string, source: Source, isKept?: (literal: string) => boolean): void {
  if (!MAY_BE_ROUNDED.some((pattern) => pattern.test(text))) return;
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
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) {
      const inner = inexactNumberIn(value[index], depth + 1);
      if (inner) return { ...inner, path: [index, ...inner.path] };
    }
    return undefined;
  }
  // A trace may have a million events, so no list of keys is made, and a string gets no call.
  for (const key in value) {
    const child = (value as Record<string, unknown>)[key];
    const inner = typeof child === "string" ? undefined : inexactNumberIn(child, depth + 1);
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
