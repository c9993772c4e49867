import { describeValue } from "../../../core/json/values.js";
import { InputError } from "../../../core/text/error.js";
import { keepFirstAttempt, sittingText } from "./first-attempt.js";
import { checkDocket } from "./input.js";
import { loadLesson } from "./load-lesson.js";

/**
 * Marks your answers to chapter 26's ten actions, and prints the score. Nothing is marked while one is still `"?"`.
 * Your workspace keeps the first attempt, and later ones are practice.
 */
export function checkQuiz(answers: readonly string[]): void {
  if (!Array.isArray(answers)) throw new InputError(`the answers must be a list, but are ${describeValue(answers)}`);
  const open = answers.flatMap((answer, index) => (answer === "?" ? index + 1 : []));
  if (open.length > 0) {
    console.log(`Not marked yet. Still to judge: ${open.join(", ")}.`);
    return;
  }
  const given = checkDocket({ actions: loadLesson().actions, answers }).docket.answers ?? [];
  console.log(sittingText(given, keepFirstAttempt(given)));
}
