import { describeValue } from "../core/json/values.js";
import { InputError } from "../core/text/error.js";
import { listed } from "../core/text/printable.js";
import { didYouMean } from "../core/text/suggest.js";

/** Takes a number, as `23`, `"23"` or `"ch23"`, a method name, or both as a notebook's name has them. */
export function selectChapter<Each extends { number: number | string; method: string }>(
  chapters: readonly Each[],
  key: number | string,
): Each {
  const name = String(key).trim().toLowerCase();
  const found = chapters.find(({ number, method }) =>
    [`${number}`, `ch${number}`, method, `ch${number}-${method}`].includes(name),
  );
  if (found) return found;
  const known = chapters.map(({ number, method }) => `${number} (${method})`);
  const methods = chapters.map(({ method }) => method);
  throw new InputError(
    `the chapter must be ${listed(known, "or")}, but is ${describeValue(key)}${didYouMean(name, methods)}`,
  );
}
