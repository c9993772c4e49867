import { readdirSync, readFileSync } from "node:fs";
import { findExercise } from "../../src/chapters/grading/exercises.js";
import { gradeFile } from "../../src/chapters/grading/grade-file.js";
import { packagePath } from "../../src/input/package-path.js";
import * as assert from "./assert.js";
import { tempFile, tempFolder } from "./files.js";

/** Generous, so that a busy machine fails no sound solution. */
export const PATIENT = { start: 100, load: 100, stage: 100 };

export const shipped = (path) => readFileSync(packagePath(path), "utf8");

/** A chapter's reference solution with some text replaced. Each edit is `[from, to]`, and must apply. */
export function referenceWith(chapter, ...edits) {
  return edits.reduce(
    (text, [from, to]) => {
      assert.ok(text.includes(from), `the reference no longer has: ${from}`);
      return text.replace(from, () => to);
    },
    shipped(`solutions/ch${chapter}.ts`),
  );
}

export function gradeSource(chapter, source, options = {}) {
  return gradeFile(findExercise(chapter), tempFile("answer.ts", source), { seed: 1, limits: PATIENT, ...options });
}

/** The numbers of the stages that failed. */
export const failedStages = ({ stages }) => stages.flatMap(({ passed }, index) => (passed ? [] : index + 1));

/** A workspace with the starters and templates, and then `files`. */
export function tempWorkspace(files = {}) {
  const starters = readdirSync(packagePath("exercises")).map((name) => `exercises/${name}`);
  return tempFolder({
    ".boundary-lab/files.json": "{}",
    ...Object.fromEntries(starters.map((path) => [path, shipped(path)])),
    ...files,
  });
}
