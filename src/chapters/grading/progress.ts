import { statSync } from "node:fs";
import { join } from "node:path";
import { fileError, messageOf } from "../../input/error.js";
import { emptyLearner, type Learner, readLearner } from "../../workspace/state.js";
import type { Chapter } from "../chapter.js";
import { CHAPTERS } from "../list.js";
import { mark } from "../question.js";
import type { ChapterProgress, CheckOptions, Progress } from "./check-types.js";
import type { Exercise, NegativeTests } from "./exercise.js";
import { EXERCISES } from "./exercises.js";
import { gradeFile } from "./grade-file.js";
import { exercisePath } from "./lab-folder.js";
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
    const entry: ChapterProgress = {
      chapter: chapter.number,
      method: chapter.method,
      questions: markAnswers(chapter, learner),
    };
    chapters.push(entry);
    if (!exercise) continue;
    const { passed, problem, tests = [] } = await scoreOf(exercise, folder, seed);
    if (problem) problems.push(`${exercisePath(exercise.chapter)}: ${problem}`);
    const stored = learner.exercises[exercise.chapter];
    entry.exercise = {
      passed,
      total: exercise.stages.length,
      first_passed: stored?.first_passed ?? null,
      attempts: stored?.attempts ?? 0,
      ...(exercise.runNegativeTests && { negative_tests: tests.filter(({ catches }) => catches.length > 0).length }),
      missing_written: missingWrittenWork(folder, exercise.written),
    };
  }
  return { name: learner.name ?? null, chapters, problems };
}

function markAnswers({ number, questions }: Chapter, { answers }: Learner): ChapterProgress["questions"] {
  const countRight = (which: "first" | "latest"): number =>
    questions.filter((question, index) => mark(question, answers[`${number}.${index + 1}`]?.[which]).correct).length;
  return { right: countRight("latest"), right_first_time: countRight("first"), total: questions.length };
}

async function scoreOf(
  exercise: Exercise,
  folder: string,
  seed?: number,
): Promise<{ passed: number; problem?: string; tests?: NegativeTests["tests"] }> {
  const path = join(folder, exercisePath(exercise.chapter));
  try {
    if (!statSync(path).isFile()) return { passed: 0, problem: "is not a file" };
    const { passed, problem, negative_tests } = await gradeFile(exercise, path, { seed });
    return { passed, problem, tests: negative_tests?.tests };
  } catch (error) {
    return { passed: 0, problem: fileError(path, error).message.slice(path.length + 2) };
  }
}

export function isComplete({ chapters }: Progress): boolean {
  return chapters.every(({ exercise }) => !exercise || exercise.passed === exercise.total);
}
