import { readdirSync } from "node:fs";
import type { Command } from "commander";
import { programOf, type Register, runWith } from "./run.js";

/** Each file in ./commands is one command. Only the one that is asked for is loaded. */
export async function createProgram(requested?: string): Promise<Command> {
  const names = readdirSync(new URL("commands", import.meta.url))
    .filter((file) => !file.endsWith(".test.js"))
    .map((file) => file.replace(/\.js$/, ""));
  const commands: Register[] = [];
  for (const name of requested !== undefined && names.includes(requested) ? [requested] : names) {
    commands.push((await import(`./commands/${name}.js`)).register);
  }
  return programOf(commands);
}

export function runProgram(args: string[]): Promise<void> {
  return runWith(() => createProgram(args[0]), args);
}
