import type { PolicyDocument } from "../../../core/policy/policy.js";
import { readInput } from "../../../node/files/read.js";
import { readYamlOrJson } from "../../../node/files/read-settings.js";
import { packagePath } from "../../../node/package-path.js";
import type { Lesson } from "./lesson.js";

/** The quiz is the chapter's default case. Tests check both files, because the build reads them before it has validators. */
export function loadLesson(): Lesson {
  const { actions, root, home } = readInput(packagePath("data", "fixtures", "ch26", "default.json")) as Lesson;
  const policy = readYamlOrJson(packagePath("data", "policies", "illustrative.yaml")) as PolicyDocument;
  return { actions, root, home, policy };
}
