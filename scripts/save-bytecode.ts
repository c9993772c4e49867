// V8 compiles a function when it is first called, so the hook is run before its bytecode is saved.
import { writeFileSync } from "node:fs";
import { HOOK_BYTECODE, runHookBundle } from "../src/cli/hook-bundle.js";

const script = runHookBundle();
process.on("exit", () => writeFileSync(HOOK_BYTECODE, script.createCachedData()));
