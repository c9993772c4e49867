import { statSync } from "node:fs";
import { join } from "node:path";
import { fileError, messageOf } from "../../input/error.js";
import { oneLine, printable } from "../../input/printable.js";
import { emptyLearner, type Learner, readLearner } from "../../workspace/state.js";
import type { Chapter } from "../chapter.js";
import { CHAPTERS } from "../list.js";
import { mark } from "../question.js";
import type { Exercise } from "./exercise.js";
import { EXERCISES } from "./exercises.js";
import { gradeFile } from "./grade-file.js";
import { exercisePath } from "./lab-folder.js";
import type { ChapterProgress, CheckOptions, Progress } from "./check-types.js";
import { missingWrittenWork } from "./written.js";

/** Grades a folder's exercises and marks its stored answers afresh. It writes nothing, and survives anything there. */
export async function progressOf(folder: string, { seed }: Pick<CheckOptions, "seed">): Promise<Progress> {
  const problems: string[] = [];
  let learner = emptyLearner();
  try {
    learner = readLearner(folder);
  } catch (error) {
    problems.push(messageOf(error));
  }
  const chapters: ChapterProgress[] = [];
  for (const chapter of CHAPTERS as readonly Chapter[]) {
    const exercise = EXERCISES.find((each) => each.chapter === chapter.number);
    const entry = { chapter: chapter.number, method: chapter.method, questions: markAnswers(chapter, learner) };
    if (!exercise) {
      chapters.push(entry);
      continue;
    }
    const { passed, problem } = await scoreOf(exercise, folder, seed);
    if (problem) problems.push(`${exercisePath(exercise.chapter)}: ${problem}`);
    const { first_passed = null, attempts = 0 } = learner.exercises[exercise.chapter] ?? {};
    const missing_written = missingWrittenWork(folder, exercise.written);
    chapters.push({ ...entry, exercise: { passed, total: exercise.stages.length, first_passed, attempts, missing_written } });
  }
  return { name: learner.name ?? null, chapters, problems };
}

function markAnswers({ number, questions }: Chapter, { answers }: Learner): ChapterProgress["questions"] {
  const countRight = (which: "first" | "latest"): number =>
    questions.filter((question, index) => mark(question, answers[`${number}.${index + 1}`]?.[which]).correct).length;
  return { right: countRight("latest"), right_first_time: countRight("first"), total: questions.length };
}

async function scoreOf(exercise: Exercise, folder: string, seed?: number): Promise<{ passed: number; problem?: string }> {
  const path = join(folder, exercisePath(exercise.chapter));
  try {
    if (!statSync(path).isFile()) return { passed: 0, problem: "is not a file" };
    const { passed, problem } = await gradeFile(exercise, path, { seed });
    return { passed, problem };
  } catch (error) {
    return { passed: 0, problem: fileError(path, error).message.slice(path.length + 2) };
  }
}

export function isComplete({ chapters }: Progress): boolean {
  return chapters.every(({ exercise }) => !exercise || exercise.passed === exercise.total);
}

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
  const missing = chapters.flatMap(({ exercise }) => exercise?.missing_written ?? []);
  const sections = [
    [`Progress ${name === null ? "" : `of ${oneLine(name)} `}in ${oneLine(place)}`],
    table.map((row) => row.map((cell, column) => cell.padEnd(widthOf(column))).join("   ").trimEnd()),
    missing.map((part) => `Still to write: exercises/${part}`),
    problems,
  ];
  return printable(sections.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n"));
}
