import type { NegativeTests } from "../exercise.js";

/** What the child reads from its standard input, before any of the learner's code runs. */
export interface Job {
  /** Starts each report, so that nothing the solution writes is taken for one. */
  password: string;
  chapter: number;
  file: string;
  seeds: readonly number[];
  /** The stages before this one were graded by an earlier child. */
  firstStage: number;
}

export type Report =
  | { kind: "loading" }
  /** The file has loaded, and a stage is about to try one more seed. The time limit starts again. */
  | { kind: "trying" }
  | { kind: "stage"; fault?: string | undefined }
  | { kind: "tests"; results: NegativeTests }
  /** The child can go no further. */
  | { kind: "broken"; fault: string }
  | { kind: "detached"; pids: number[] }
  | { kind: "finished" };

/** The child writes its reports here, a line each. */
export const REPORTS_FD = 3;

/** Nothing is written here. It closes when the grader ends, however that happens. */
export const LIFELINE_FD = 4;
