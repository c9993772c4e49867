import { InputError } from "../input/error.js";
import { listed } from "../input/printable.js";
import { didYouMean } from "../input/suggest.js";
import { describeValue } from "../input/values.js";
import { chapter as ch23 } from "./ch23/chapter.js";
import { chapter as ch24 } from "./ch24/chapter.js";
import { chapter as ch25 } from "./ch25/chapter.js";
import { chapter as ch26 } from "./ch26/chapter.js";
import { chapter as ch27 } from "./ch27/chapter.js";
import { chapter as ch28 } from "./ch28/chapter.js";
import type { Chapter } from "./chapter.js";

export const CHAPTERS = [ch23, ch24, ch25, ch26, ch27, ch28] as const;

/** Takes a number, as `23`, `"23"` or `"ch23"`, or a method name. */
export function findChapter(key: number | string): Chapter {
  const chapters: readonly Chapter[] = CHAPTERS;
  const name = String(key).toLowerCase();
  const found = chapters.find(({ number, method }) => [`${number}`, `ch${number}`, method].includes(name));
  if (found) return found;
  const known = listed(
    chapters.map(({ number, method }) => `${number} (${method})`),
    "or",
  );
  const advice = didYouMean(
    name,
    chapters.map(({ method }) => method),
  );
  throw new InputError(`the chapter must be ${known}, but is ${describeValue(key)}${advice}`);
}
