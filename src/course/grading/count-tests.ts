import type { NegativeTestPart, NegativeTests, TestRun } from "./exercise.js";

/** Says which of the learner's tests count. A copy of a test, under another name, is not one more test. */
export function countTests(
  { required, flaws }: NegativeTestPart,
  runs: readonly TestRun[],
  problem: string | undefined,
): NegativeTests {
  const tests = runs.map((run) => {
    const { name, passed, message, catches, fingerprint } = run;
    const first = runs.find((other) => other.fingerprint === fingerprint && String(other.catches) === String(catches));
    const repeats = catches.length > 0 && first !== run;
    return {
      name,
      passed,
      message: repeats ? `It tries the same things as "${first?.name}". ${message}`.trimEnd() : message,
      catches,
      counts: catches.length > 0 && !repeats,
    };
  });
  return {
    counted: tests.filter(({ counts }) => counts).length,
    required,
    tests,
    missed: flaws.filter((flaw) => !tests.some(({ catches }) => catches.includes(flaw))),
    ...(problem !== undefined && { problem }),
  };
}
