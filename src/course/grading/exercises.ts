import { InputError } from "../../core/text/error.js";
import { listed } from "../../core/text/printable.js";
import { exercise as ch24 } from "../chapters/ch24/exercise.js";
import { exercise as ch25 } from "../chapters/ch25/exercise.js";
import type { Exercise } from "./exercise.js";

export const EXERCISES: readonly Exercise[] = [ch24, ch25];

export function findExercise(number: number): Exercise {
  const found = EXERCISES.find(({ chapter }) => chapter === number);
  if (found) return found;
  const chapters = EXERCISES.map(({ chapter }) => String(chapter));
  throw new InputError(
    `chapter ${number} has questions but no exercise; chapters ${listed(chapters, "and")} have one. ` +
      "Run check without a chapter to see your progress.",
  );
}
