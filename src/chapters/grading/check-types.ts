export interface CheckOptions {
  /** Grade the lab's own solution, not yours. */
  reference?: boolean | undefined;
  /** Grade this file, in place of the workspace's. */
  solution?: string | undefined;
  /** Chooses the names, addresses, token and wording of the cases. */
  seed?: number | undefined;
  /** Puts your name on the workspace, for your instructor. */
  name?: string | undefined;
}

export interface ChapterProgress {
  chapter: number;
  method: string;
  questions: { right: number; right_first_time: number; total: number };
  /** For a chapter that has one. `first_passed` is the score of the first attempt, or null before there is one. */
  exercise?: {
    passed: number;
    total: number;
    first_passed: number | null;
    attempts: number;
    /** How many negative tests catch a flawed agent, where the exercise asks for them. */
    negative_tests?: number;
    missing_written: string[];
  };
}

/** How far a workspace has come. It is plain JSON. */
export interface Progress {
  name: string | null;
  chapters: ChapterProgress[];
  /** Files that are missing or damaged, or that crash or hang. */
  problems: string[];
}
