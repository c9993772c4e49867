import { randomInt } from "node:crypto";
import { resolve } from "node:path";
import type { Exercise, Grade, NegativeTests } from "./exercise.js";
import { supervise, TIME_LIMITS } from "./supervise.js";

type FileGrade = Omit<Grade, "file" | "reference" | "hint"> & {
  /** Why it did not load, or the first crash or hang in a stage. */
  problem: string | undefined;
};

/** Reaching a limit at every stage would teach nothing more. */
const MOST_EXHAUSTIONS = 2;

/**
 * The first seeds are fixed, so that a fault reads the same on every run. The last is new each time, so that a
 * solution cannot be fitted to the names; it shows only when the others have passed.
 */
function seedsFrom(seed: number | undefined): number[] {
  return seed === undefined ? [1, 2, randomInt(3, 1_000_000)] : [seed, seed + 1, seed + 2];
}

/** Grades a file in a child process. If a stage brings the child down, another takes up from the next stage. */
export async function gradeFile(
  { chapter, stages: defined, runNegativeTests }: Exercise,
  path: string,
  { seed, limits = TIME_LIMITS }: { seed?: number | undefined; limits?: typeof TIME_LIMITS } = {},
): Promise<FileGrade> {
  const job = { chapter, file: resolve(path), seeds: seedsFrom(seed) };
  const faults: (string | undefined)[] = [];
  let tests: NegativeTests | undefined;
  let output = "";
  let problem: string | undefined;
  for (let exhaustions = 0; ; ) {
    const run = await supervise({ ...job, firstStage: faults.length }, limits);
    faults.push(...run.faults);
    output ||= run.output;
    tests = run.tests;
    if (!run.interruption) break;
    const { message, exhausted } = run.interruption;
    if (exhausted) exhaustions++;
    const failedInStage = run.loaded && faults.length < defined.length;
    if (faults.length < defined.length) problem ??= message;
    if (failedInStage) faults.push(message);
    if (failedInStage && exhaustions < MOST_EXHAUSTIONS) continue;
    const reason = failedInStage ? "Not run, because earlier stages ran out of time or memory." : message;
    while (faults.length < defined.length) faults.push(reason);
    if (runNegativeTests) tests ??= { tests: [], missed: [], problem: reason };
    break;
  }
  const stages = defined.map(({ name }, index) => ({ name, passed: !faults[index], message: faults[index] ?? "" }));
  return {
    chapter,
    passed: stages.filter(({ passed }) => passed).length,
    total: stages.length,
    stages,
    ...(tests && { negative_tests: tests }),
    ...(output && { output }),
    problem,
  };
}
