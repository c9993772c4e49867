import { readdirSync, readFileSync } from "node:fs";
import { Command, CommanderError } from "commander";
import { InputError, messageOf } from "../core/text/error.js";
import { printable } from "../core/text/printable.js";
import { packagePath } from "../node/package-path.js";
import { EXIT_BAD_INPUT, whenOutputFails } from "./output.js";

/** Each file in ./commands is one command. Only the one that is asked for is loaded. */
export async function createProgram(requested?: string): Promise<Command> {
  const { version, description } = JSON.parse(readFileSync(packagePath("package.json"), "utf8"));
  const program = new Command("boundary-lab")
    .description(description)
    .version(version)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ outputError: (text, write) => write(printable(text)) })
    .showHelpAfterError("Add --help to see how to use it.")
    .addHelpText("after", "\nExample:\n  boundary-lab open");
  const names = readdirSync(new URL("commands", import.meta.url))
    .filter((file) => !file.endsWith(".test.js"))
    .map((file) => file.replace(/\.js$/, ""));
  for (const name of requested !== undefined && names.includes(requested) ? [requested] : names) {
    (await import(`./commands/${name}.js`)).register(program);
  }
  return program;
}

/** Runs a command line, and turns whatever goes wrong into a message and an exit code. */
export async function runProgram(args: string[]): Promise<void> {
  whenOutputFails(reportFailure);
  try {
    await (await createProgram(args[0])).parseAsync(args, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) reportFailure(error);
    else if (error.exitCode !== 0) process.exitCode = EXIT_BAD_INPUT;
  }
}

function reportFailure(error: unknown): void {
  process.exitCode = EXIT_BAD_INPUT;
  if (process.env.BOUNDARY_LAB_DEBUG) console.error(error);
  else console.error(error instanceof InputError ? error.message : `boundary-lab: ${printable(messageOf(error))}`);
}
