import { printable } from "../input/printable.js";

/** A violation, an ask or deny, a failed check or a stale notebook. */
export const EXIT_FOUND = 1;

/** Bad input or usage. It takes precedence over a finding. */
export const EXIT_BAD_INPUT = 2;

/** Raises the exit code, and never lowers it. */
export function exitWith(code: typeof EXIT_FOUND | typeof EXIT_BAD_INPUT): void {
  if (Number(process.exitCode ?? 0) < code) process.exitCode = code;
}

/** Writes a result to standard output. */
export function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

/** Writes progress or an error to standard error. */
export function inform(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

export function warn(text: string): void {
  inform(`warning: ${text}`);
}

/** The examples that close a command's help, for `addHelpText("after", …)`. */
export function examples(...argumentLines: string[]): string {
  const heading = argumentLines.length === 1 ? "Example" : "Examples";
  return `\n${heading}:\n${argumentLines.map((line) => `  boundary-lab ${line}`).join("\n")}`;
}
