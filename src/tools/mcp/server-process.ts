import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { setTimeout as delay } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import spawn from "cross-spawn";
import { fileError } from "../../core/text/error.js";
import { quoted } from "../../core/text/printable.js";
import { killTrees } from "../../node/processes.js";
import { readLines } from "./lines.js";

export interface ServerOptions {
  env?: NodeJS.ProcessEnv;
  cwd?: string;
  onLine(line: Buffer): void;
  onStderr(line: string): void;
}

const REAPER = fileURLToPath(new URL("reaper.js", import.meta.url));
const LONGEST_STDERR_LINE = 1024 * 1024;

/** How long a server gets for each step of ending: its closed input, then SIGTERM. */
const GRACE_MS = 700;

/** A server on stdio. However it or this process ends, nothing that it started is left running. */
export class ServerProcess {
  /** Resolves, once its output has been read, to a clause such as "exited with code 1". */
  readonly ended: Promise<string>;
  readonly #child: ChildProcessWithoutNullStreams;

  constructor([program = "", ...args]: readonly string[], { env, cwd, onLine, onStderr }: ServerOptions) {
    const options = { env, cwd, detached: process.platform !== "win32", windowsHide: true };
    const child = spawn(program, args, options) as ChildProcessWithoutNullStreams;
    this.#child = child;
    const reaper = child.pid === undefined ? undefined : startReaper(child.pid);
    readLines(child.stdout, onLine);
    readLines(child.stderr, (line) => onStderr(line.toString().trimEnd()), LONGEST_STDERR_LINE);
    // A write to a server that has gone fails, and `ended` says why.
    child.stdin.on("error", () => {});
    child.stdout.on("end", () => void this.stop());
    this.ended = new Promise((resolve) => {
      child.on("error", (error) => resolve(`could not be started: ${startFault(program, error)}`));
      child.on("exit", async (code, signal) => {
        this.#signal("SIGKILL");
        // A process that left the group may hold the pipes open for ever.
        await Promise.race([new Promise((closed) => child.on("close", closed)), pause(GRACE_MS)]);
        for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
        await reaper?.dismiss();
        resolve(signal ? `was ended by ${signal}` : `exited with code ${code}`);
      });
    });
  }

  send(line: string | Buffer): void {
    if (this.#child.stdin.writable) this.#child.stdin.write(line);
  }

  endInput(): void {
    this.#child.stdin.end();
  }

  /** Closes its input, and after `patienceMs` stops asking nicely. */
  async stop(patienceMs: number = GRACE_MS): Promise<void> {
    const endsWithin = (ms: number): Promise<unknown> => Promise.race([this.ended, pause(ms)]);
    this.endInput();
    if (await endsWithin(patienceMs)) return;
    this.#signal("SIGTERM");
    if (await endsWithin(GRACE_MS)) return;
    this.#signal("SIGKILL");
    await this.ended;
  }

  #signal(signal: "SIGTERM" | "SIGKILL"): void {
    if (this.#child.pid !== undefined) killTrees([this.#child.pid], signal);
  }
}

function pause(ms: number): Promise<void> {
  return delay(ms, undefined, { ref: false });
}

function startReaper(pid: number): { dismiss(): Promise<unknown> } {
  const reaper = spawn(process.execPath, [REAPER, String(pid)], {
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
    windowsHide: true,
    env: { ...process.env, NODE_OPTIONS: "" },
  });
  const gone = new Promise((resolve) => reaper.on("error", resolve).on("close", resolve));
  return {
    dismiss() {
      reaper.kill("SIGKILL");
      return gone;
    },
  };
}

function startFault(program: string, error: NodeJS.ErrnoException): string {
  if (error.code !== "ENOENT") return fileError(program, error).message;
  const advice = /\s/.test(program) ? "; give the program and each of its arguments as separate words" : "";
  return `there is no program ${quoted(program)}${advice}`;
}
