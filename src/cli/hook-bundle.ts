// The hook starts before each of an agent's calls, and compiling it would take longer than judging.
import { createRequire } from "node:module";
import type { Script } from "node:vm";

// An import of a built-in module would load all that it offers, such as streams and promises.
const require = createRequire(import.meta.url);
const { existsSync, readFileSync }: typeof import("node:fs") = require("node:fs");
const vm: typeof import("node:vm") = require("node:vm");

export const HOOK_SOURCE: URL = new URL("../../bundles/hook/main.cjs", import.meta.url);

/** The bundle's bytecode, saved by the build. V8 ignores it under any other version of Node. */
export const HOOK_BYTECODE: URL = new URL("main.v8cache", HOOK_SOURCE);

/** Answers the request on standard input. The source is one function, of `require` and its own URL. */
export function runHookBundle(): Script {
  const script = new vm.Script(readFileSync(HOOK_SOURCE, "utf8"), {
    filename: HOOK_SOURCE.href,
    cachedData: existsSync(HOOK_BYTECODE) ? readFileSync(HOOK_BYTECODE) : undefined,
  });
  script.runInThisContext()(require, HOOK_SOURCE.href);
  return script;
}
