import { fstatSync, writeFileSync } from "node:fs";
import { fileError, type InputError } from "../core/text/error.js";
import { printable } from "../core/text/printable.js";

/** A violation, an ask or deny, a failed check or a stale notebook. */
export const EXIT_FOUND = 1;

/** Bad input or usage. It takes precedence over a finding. */
export const EXIT_BAD_INPUT = 2;

/** Raises the exit code, and never lowers it. */
export function exitWith(code: typeof EXIT_FOUND | typeof EXIT_BAD_INPUT): void {
  if (Number(process.exitCode ?? 0) < code) process.exitCode = code;
}

/** Reports, once, that standard output did not take all that was written to it. */
export function whenOutputFails(report: (error: InputError) => void): void {
  const { stdout } = process;
  let hasFailed = false;
  stdout.on("error", (error: NodeJS.ErrnoException) => {
    // A reader such as `head` may close the pipe early; the exit code should still say what was found.
    if (error.code === "EPIPE" || hasFailed) return;
    hasFailed = true;
    report(fileError("standard output is incomplete", error));
  });
  if (!fstatSync(stdout.fd).isFile()) return;
  // Node's own stream for a file takes a short write for a whole one.
  stdout._write = (chunk, _encoding, done) => {
    try {
      writeFileSync(stdout.fd, chunk);
    } catch (error) {
      return done(error as Error);
    }
    done();
  };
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
