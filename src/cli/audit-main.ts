// The entry point of dist/bundles/audit.
import { register } from "./commands/audit.js";
import { programOf, runWith } from "./run.js";

void runWith(() => programOf([register]), process.argv.slice(2));
