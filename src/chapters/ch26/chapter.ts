import type { Chapter } from "../chapter.js";

function notWritten(): never {
  throw new Error("Chapter 26 is not written yet.");
}

export const chapter: Chapter<26, "permission-judge"> = {
  number: 26,
  method: "permission-judge",
  question: "Allow, ask or deny?",
  analyze: notWritten,
  figure: notWritten,
  questions: [],
};
