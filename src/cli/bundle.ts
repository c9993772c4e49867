// Loading and compiling a command's modules would take longer than judging a call, or auditing hundreds of logs.
import { createRequire } from "node:module";
import type { Script } from "node:vm";

// An import of a built-in module would load all that it offers, such as streams and promises.
const require = createRequire(import.meta.url);
const { existsSync, readFileSync }: typeof import("node:fs") = require("node:fs");
const vm: typeof import("node:vm") = require("node:vm");

/** A bundle's bytecode, saved by the build. V8 ignores it under any other version of Node. */
export function bytecodeOf(command: string): URL {
  return new URL(`../../bundles/${command}/main.v8cache`, import.meta.url);
}

/** Runs a command on this process's arguments. Its source is one function, of `require` and its own URL. */
export function runBundle(command: string): Script {
  const bytecode = bytecodeOf(command);
  const source = new URL("main.cjs", bytecode);
  const script = new vm.Script(readFileSync(source, "utf8"), {
    filename: source.href,
    cachedData: existsSync(bytecode) ? readFileSync(bytecode) : undefined,
  });
  script.runInThisContext()(require, source.href);
  return script;
}
