import { type SpawnSyncOptions, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packagePath } from "../src/node/package-path.js";

/** The default export of a file in ./suites. */
export interface Suite {
  title: string;
  /** Why it cannot run here. */
  skip?: string | undefined;
  run(): void | Promise<void>;
}

export const CLI: string = packagePath("dist", "src", "cli", "main.js");

export function median(samples: readonly number[]): number {
  return samples.toSorted((a, b) => a - b)[Math.floor(samples.length / 2)] ?? Number.NaN;
}

/** Each contender's median milliseconds. They take turns, so that a busy moment slows them all. */
export async function race<Name extends string>(
  rounds: number,
  contenders: Record<Name, () => unknown>,
): Promise<Record<Name, number>> {
  const entries = (Object.keys(contenders) as Name[]).map((name) => ({ name, samples: [] as number[] }));
  for (let round = 0; round < rounds; round++) {
    for (const { name, samples } of entries) {
      const started = performance.now();
      await contenders[name]();
      samples.push(performance.now() - started);
    }
  }
  return Object.fromEntries(entries.map(({ name, samples }) => [name, median(samples)])) as Record<Name, number>;
}

/** Runs Node to its end and returns what it printed. Exit 1, "something was found", is not a failure. */
export function runNode(args: string[], options: SpawnSyncOptions = {}): { stdout: string; stderr: string } {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { maxBuffer: 2 ** 30, ...options });
  if (status !== 0 && status !== 1) throw new Error(`node ${args.join(" ")} exited with ${status}:\n${stderr}`);
  return { stdout: String(stdout), stderr: String(stderr) };
}

/** The most memory that a Node process held, in MiB. */
export function peakMebibytes(args: string[]): number {
  const report = "process.on('exit',()=>console.error('peak',process.resourceUsage().maxRSS))";
  const { stderr } = runNode(["--import", `data:text/javascript,${report}`, ...args]);
  return Number(/peak (\d+)\s*$/.exec(stderr)?.[1]) / 1024;
}

const scratchFolders: string[] = [];
process.on("exit", () => {
  for (const folder of scratchFolders) rmSync(folder, { recursive: true, force: true });
});

/** A folder that is removed when the benchmark ends. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "boundary-lab-bench-"));
  scratchFolders.push(folder);
  return folder;
}

/** Prints a figure beside its target, and fails the run when it misses. */
export function record(
  label: string,
  value: number,
  { unit = "×", atMost, atLeast, detail }: { unit?: string; atMost?: number; atLeast?: number; detail?: string },
): void {
  const met = value <= (atMost ?? Number.POSITIVE_INFINITY) && value >= (atLeast ?? Number.NEGATIVE_INFINITY);
  const target = atMost !== undefined ? `at most ${atMost}` : atLeast !== undefined ? `at least ${atLeast}` : undefined;
  const notes = [target && `target ${target}${met ? "" : ": MISSED"}`, detail].filter(Boolean).join("; ");
  console.log(`  ${label}: ${Number(value.toPrecision(3))} ${unit}${notes && ` (${notes})`}`);
  if (!met) process.exitCode = 1;
}
