import type { Chapter } from "../chapter.js";

function notWritten(): never {
  throw new Error("Chapter 28 is not written yet.");
}

export const chapter: Chapter<28, "live-guard"> = {
  number: 28,
  method: "live-guard",
  question: "Can the forbidden effect be stopped before it happens?",
  analyze: notWritten,
  figure: notWritten,
  questions: [],
};
