// V8 compiles a function when it is first called, so the command is run before its bytecode is saved.
import { writeFileSync } from "node:fs";
import { bytecodeOf, runBundle } from "../src/cli/bundle.js";

const command = process.argv[2] as string;
const script = runBundle(command);
process.on("exit", () => writeFileSync(bytecodeOf(command), script.createCachedData()));
