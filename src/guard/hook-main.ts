// The entry point of dist/bundles/hook.
import { writeSync } from "node:fs";
import { answerHook } from "./hook.js";

const answer = answerHook(process.argv.slice(3));
try {
  // The answer is far shorter than a pipe's buffer, and `process.stdout` takes milliseconds to set up.
  if (answer !== "") writeSync(1, answer);
} catch {
  // Nobody is listening any more.
}
