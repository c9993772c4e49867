#!/usr/bin/env node
const args = process.argv.slice(2);
const [command] = args;

// The hook skips the command-line parser. An HTML report needs Vega, which only an ES module can load.
const isBundled =
  (command === "hook" && !args.includes("--help") && !args.includes("-h")) ||
  (command === "audit" && !args.some((arg) => /htm/i.test(arg)));

if (isBundled) {
  (await import("./bundle.js")).runBundle(command);
} else {
  const { runProgram } = await import("./program.js");
  await runProgram(args);
}

export {};
