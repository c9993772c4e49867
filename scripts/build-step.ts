/** The default export of a file in scripts/build. A step writes to its own folder under dist. */
export interface BuildStep {
  /** Completes "Building …". */
  builds: string;
  /** Files and folders, from the root. The step runs again when one of them, or the lockfile, changes. */
  inputs: string[];
  run(): void | Promise<void>;
}
