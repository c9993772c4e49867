import type { Chapter } from "../chapter.js";

function notWritten(): never {
  throw new Error("Chapter 25 is not written yet.");
}

export const chapter: Chapter<25, "leaky-agent"> = {
  number: 25,
  method: "leaky-agent",
  question: "Which five invariants stop an agent from leaking?",
  analyze: notWritten,
  figure: notWritten,
  questions: [],
};
