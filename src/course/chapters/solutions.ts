import type { Chapter } from "./chapter.js";
import type { Question } from "./question.js";

/** The text of `solutions/chNN.md`. `npm run solutions` writes it, and a test holds the file to it. */
export function solutionsMarkdown({ number, method, questions, solutionNotes }: Chapter): string {
  const parts = [
    `<!-- Written by \`npm run solutions\` from src/course/chapters/ch${number}. Edit it there. -->`,
    `# Chapter ${number}: solutions`,
    `Try each question in [the notebook](../notebooks/ch${number}-${method}.ipynb) first. A wrong answer there earns a hint.`,
    ...questions.flatMap((question, index) => [
      `## Question ${index + 1}`,
      question.prompt,
      `**Answer: ${spelledOut(question)}**`,
      question.working,
    ]),
    ...(solutionNotes ? [solutionNotes.trim()] : []),
  ];
  return `${parts.join("\n\n")}\n`;
}

function spelledOut({ answer, choices }: Question): string {
  if (choices) return `(${answer}) ${choices[String(answer)]}`;
  if (typeof answer === "boolean") return answer ? "yes (`true`)" : "no (`false`)";
  return Array.isArray(answer) ? answer.join(", ") : String(answer);
}
