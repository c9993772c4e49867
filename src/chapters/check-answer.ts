import { InputError } from "../input/error.js";
import { describeValue } from "../input/values.js";
import { findChapter } from "./list.js";
import { type Marking, mark } from "./question.js";

/** Marks your answer to one of a chapter's questions, which are numbered from 1. */
export function checkAnswer(chapter: number | string, question: number, answer: unknown): Marking {
  const { number, questions } = findChapter(chapter);
  const asked = questions[Number(question) - 1];
  if (!asked) {
    throw new InputError(
      `chapter ${number} has questions 1 to ${questions.length}, but found ${describeValue(question)}`,
    );
  }
  return mark(asked, answer);
}
