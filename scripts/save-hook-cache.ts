// V8 compiles a function when it is first called, so a request is answered before the bytecode is saved.
import { writeFileSync } from "node:fs";
import { HOOK_BYTECODE, runHookBundle } from "../src/cli/hook-bundle.js";

writeFileSync(HOOK_BYTECODE, runHookBundle().createCachedData());
