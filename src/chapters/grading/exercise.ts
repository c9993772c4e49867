/** Says what went wrong, with the smallest case, or nothing when all is well. */
type Judge = () => string | undefined;

/** One invariant of an exercise. */
export interface Stage {
  name: string;
  /** From the gentlest to the most direct. */
  hints: readonly string[];
  /** Runs the solution. The judge is called later, once whatever the solution left running has had its turn. */
  attempt(solution: unknown, seed: number): Judge | Promise<Judge>;
}

export interface Exercise {
  chapter: number;
  /** The name of the function or class that a solution exports. */
  exported: string;
  /** The template of its written part, in `exercises/`. */
  written: string;
  stages: readonly Stage[];
  runNegativeTests?(module: Record<string, unknown>): Promise<NegativeTests>;
}

export interface StageResult {
  /** The invariant. */
  name: string;
  passed: boolean;
  /** For a failure: what went wrong, and the smallest case that shows it. */
  message: string;
}

/** How the learner's own tests did. They do not change the score. */
export interface NegativeTests {
  /** `passed` is for the learner's agent, and `catches` names the flawed agents that fail the test. */
  tests: { name: string; passed: boolean; message: string; catches: string[] }[];
  /** The flawed agents that no test catches. */
  missed: string[];
  /** Why the tests could not be run. */
  problem?: string;
}

/** What `check` found. It is plain JSON. */
export interface Grade {
  chapter: number;
  /** How many stages passed. */
  passed: number;
  total: number;
  stages: StageResult[];
  /** The file that was graded. */
  file: string;
  /** True when that is the lab's own solution. */
  reference: boolean;
  /** For the first stage that failed. */
  hint?: string;
  negative_tests?: NegativeTests;
  /** The start of what the solution printed. */
  output?: string;
}
