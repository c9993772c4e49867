// uvu exits 0 on a throwing hook, a missing run(), no files and `.only`, and has no time limit. This does not.
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { relative } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { packagePath } from "../src/node/package-path.js";

export interface RunOptions {
  jobs: number;
  secondsPerFile: number;
  allowSkips: boolean;
  print(line: string): void;
}

/** What `test/support/suite.ts` saw in one file's process. */
export interface Tally {
  declared: number;
  passed: number;
  failed: number;
  skipped: string[];
}

interface FileResult extends Tally {
  /** What went wrong outside any one test. */
  fault?: string;
  output: string;
}

/** Runs each file in its own process, and closes with `N passed, N failed, N skipped`. */
export async function runTestFiles(files: string[], options: RunOptions): Promise<boolean> {
  const { print } = options;
  const total = { passed: 0, failed: 0, skipped: 0 };
  const waiting = [...files];
  const work = async (): Promise<void> => {
    for (let file = waiting.shift(); file !== undefined; file = waiting.shift()) {
      const started = performance.now();
      const { passed, failed, skipped, fault, output } = await runFile(file, options.secondsPerFile);
      const failures = Math.max(failed, fault ? 1 : 0);
      const name = relative(packagePath("dist"), file).replace(/js$/, "ts");
      const seconds = ((performance.now() - started) / 1000).toFixed(1);
      print(`${failures > 0 ? "FAIL" : "ok  "} ${name} (${passed} in ${seconds} s)${fault ? `: ${fault}` : ""}`);
      if (failures > 0) print(output);
      for (const reason of skipped) print(`     skipped ${reason}`);
      total.passed += passed;
      total.failed += failures;
      total.skipped += skipped.length;
    }
  };
  await Promise.all(Array.from({ length: options.jobs }, work));

  const forbiddenSkips = !options.allowSkips && total.skipped > 0;
  if (files.length === 0) print("No test files were found.");
  if (forbiddenSkips) print("No test may be skipped in this run.");
  print(`${total.passed} passed, ${total.failed} failed, ${total.skipped} skipped`);
  return files.length > 0 && total.failed === 0 && !forbiddenSkips;
}

function runFile(file: string, seconds: number): Promise<FileResult> {
  const child = spawn(process.execPath, [file], {
    stdio: ["ignore", "pipe", "pipe"],
    env: { ...process.env, TEST_TALLY: "1" },
  });
  let output = "";
  let timedOut = false;
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk: Buffer) => (output += chunk));
  const timer = setTimeout(() => {
    timedOut = true;
    child.kill("SIGKILL");
    // A process that the test started may hold the pipes open.
    child.stdout.destroy();
    child.stderr.destroy();
  }, seconds * 1000);
  return new Promise((resolve) => {
    child.on("close", (code) => {
      clearTimeout(timer);
      const line = /^tally (\{.*\})$/m.exec(output);
      const tally: Tally = line?.[1] ? JSON.parse(line[1]) : { declared: 0, passed: 0, failed: 0, skipped: [] };
      const fault = timedOut ? `did not finish in ${seconds} s` : faultOf(file, tally, code);
      resolve({
        ...tally,
        ...(fault && { fault }),
        output: stripVTControlCharacters(output.replace(line?.[0] ?? "", "")),
      });
    });
  });
}

function faultOf(file: string, tally: Tally, exitCode: number | null): string | undefined {
  const source = readFileSync(file, "utf8");
  const unrun = tally.declared - tally.passed - tally.failed - tally.skipped.length;
  if (/^\s*\w+\.only\(/m.test(source)) return "uses .only";
  if (/^import .* from "uvu";/m.test(source)) return "imports uvu itself; use test/support/suite.ts";
  if (exitCode !== 0 && tally.failed === 0) return `exited with ${exitCode ?? "a signal"}`;
  if (tally.declared === 0) return "declares no test";
  if (unrun > 0) return `${unrun} of its tests never finished; is test.run() missing, or did a hook throw?`;
  return undefined;
}
