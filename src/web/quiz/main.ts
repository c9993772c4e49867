import type { Lesson } from "../../course/chapters/ch26/lesson.js";
import { Quiz } from "../../course/chapters/ch26/quiz.js";
import { showQuestion } from "./question.js";
import { showSummary } from "./summary.js";

/** Put here by scripts/build/quiz.ts. */
declare const LESSON: Lesson;

const quiz = new Quiz(LESSON);

function showNext(): HTMLElement {
  return quiz.pending ? showQuestion(quiz, quiz.pending, () => showNext().focus()) : showSummary(quiz);
}

// The first screen takes no focus: in a frame, that would pull it away from the page around.
showNext();
