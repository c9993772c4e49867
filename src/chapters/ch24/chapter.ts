import type { Chapter } from "../chapter.js";

function notWritten(): never {
  throw new Error("Chapter 24 is not written yet.");
}

export const chapter: Chapter<24, "task-boundary"> = {
  number: 24,
  method: "task-boundary",
  question: "Is this call exactly what the trusted task allows?",
  analyze: notWritten,
  figure: notWritten,
  questions: [],
};
