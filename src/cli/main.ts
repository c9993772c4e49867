#!/usr/bin/env node
const args = process.argv.slice(2);

// The hook runs before each of an agent's calls, so it skips the command-line parser.
if (args[0] === "hook" && !args.includes("--help") && !args.includes("-h")) {
  (await import("./hook-bundle.js")).runHookBundle();
} else {
  await (await import("./program.js")).runProgram(args);
}

export {};
