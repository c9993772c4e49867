import type { Chapter } from "../chapter.js";

function notWritten(): never {
  throw new Error("Chapter 27 is not written yet.");
}

export const chapter: Chapter<27, "transcript-audit"> = {
  number: 27,
  method: "transcript-audit",
  question: "What did my own agent do, and on whose say-so?",
  analyze: notWritten,
  figure: notWritten,
  questions: [],
};
