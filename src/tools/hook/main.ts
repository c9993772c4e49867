// The entry point of dist/bundles/hook.
import { writeFileSync } from "node:fs";
import { answerHook } from "./hook.js";

answerHook(process.argv.slice(3))
  // `process.stdout` takes milliseconds to set up.
  .then((answer) => writeFileSync(1, answer))
  // Nobody is listening any more.
  .catch(() => {});
