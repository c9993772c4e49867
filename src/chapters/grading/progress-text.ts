import { counted, oneLine } from "../../input/printable.js";
import type { ChapterProgress, Progress } from "./check-types.js";
import { paragraphs, WANTED_TESTS } from "./grade-text.js";
import { exercisePath } from "./lab-folder.js";

/** `place` is the folder that was graded, as the reader should see it. */
export function progressText({ name, chapters, problems }: Progress, place: string): string {
  const rows = chapters.map(({ chapter, method, questions, exercise }) => [
    `${chapter} ${method}`,
    `${questions.right} of ${questions.total}`,
    String(questions.right_first_time),
    exercise ? `${exercise.passed} of ${exercise.total}` : "",
  ]);
  const table = [["Chapter", "Questions right", "At first try", "Stages passed"], ...rows];
  const widthOf = (column: number): number => Math.max(...table.map((row) => row[column]?.length ?? 0));
  return paragraphs([
    [`Progress ${name === null ? "" : `of ${oneLine(name)} `}in ${oneLine(place)}`],
    table.map((row) =>
      row
        .map((cell, column) => cell.padEnd(widthOf(column)))
        .join("   ")
        .trimEnd(),
    ),
    chapters.flatMap(stillToWrite).map((part) => `Still to write: ${part}`),
    problems,
  ]);
}

function stillToWrite({ chapter, exercise }: ChapterProgress): string[] {
  const { missing_written: parts = [], negative_tests: tests = WANTED_TESTS } = exercise ?? {};
  const lacking = `${counted(WANTED_TESTS - tests, "negative test")} that can catch a flaw, in ${exercisePath(chapter)}`;
  return [...parts.map((part) => `exercises/${part}`), ...(tests < WANTED_TESTS ? [lacking] : [])];
}
