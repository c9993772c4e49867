import { type ChildProcess, spawn } from "node:child_process";
import { rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { setTimeout as delay } from "node:timers/promises";
import { killTrees } from "../../node/processes.js";
import { batchFlag } from "./batch.js";
import type { KernelClient } from "./client.js";
import { createConnectionFile } from "./connection.js";
import { OWNED_FLAG, REPORT_DESCRIPTOR, type Report } from "./owner.js";
import { KERNEL_SPEC } from "./spec.js";
import { createMessage, type Ports } from "./wire.js";

const START_LIMIT_MS = 120_000;
const SHUTDOWN_LIMIT_MS = 2000;
const KEPT_STDERR = 4000;

export interface KernelExit {
  code: number | null;
  signal: NodeJS.Signals | null;
}

export interface KernelProcess extends Pick<KernelClient, "send" | "onMessage"> {
  /** Ends the running cell with an error. Variables from earlier cells stay. */
  interrupt(): void;
  /** Shuts the kernel down, then kills it and every process that its cells started. May be called again. */
  stop(): Promise<void>;
  /** Resolves, however the kernel ends, once its processes are killed and its connection file is gone. */
  exited: Promise<KernelExit>;
}

export interface KernelOptions {
  cwd: string;
  /** Abandons the start. */
  signal?: AbortSignal;
  /** All the code that it will run, if that is known. It then starts faster, and its tooltips lack documentation. */
  batch?: readonly string[];
}

/** Starts a kernel, and resolves once it answers on shell and iopub. */
export async function startKernel({ cwd, signal, batch }: KernelOptions): Promise<KernelProcess> {
  signal?.throwIfAborted();
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Error(`the kernel cannot start in ${cwd}: no such folder`);
  }
  const { path, connection } = await createConnectionFile();
  const { child, ports, exited, kill } = launch(cwd, path, batch ? [batchFlag(batch)] : []);
  let stderr = "";
  child.stderr?.on("data", (text) => {
    stderr = (stderr + text).slice(-KEPT_STDERR);
  });

  // ZeroMQ loads while the kernel starts.
  const starting = Promise.all([ports, import("./client.js")]).then(async ([bound, { connect }]) => {
    const client = connect({ ...connection, ...bound });
    void exited.then(client.close);
    await client.answering;
    return client;
  });
  const limit = setTimeout(kill, START_LIMIT_MS);
  signal?.addEventListener("abort", kill);
  if (signal?.aborted) kill();
  starting.catch(kill);
  const client = await Promise.race([starting, exited.then(() => undefined)]).finally(() => {
    clearTimeout(limit);
    signal?.removeEventListener("abort", kill);
  });
  if (client === undefined) {
    signal?.throwIfAborted();
    const cause = /^\w*Error\b.*/m.exec(stderr)?.[0] ?? describeExit(await exited);
    throw new Error(`the kernel did not start: ${cause}`);
  }

  return {
    send: client.send,
    onMessage: client.onMessage,
    exited,
    interrupt: () => client.send("control", createMessage("interrupt_request")),
    async stop() {
      client.send("control", createMessage("shutdown_request", { restart: false }));
      await Promise.race([exited, delay(SHUTDOWN_LIMIT_MS, undefined, { ref: false })]);
      kill();
      await exited;
    },
  };
}

export function describeExit({ code, signal }: KernelExit): string {
  return signal ? `killed by ${signal}` : `exit code ${code}`;
}

interface Launched {
  child: ChildProcess;
  ports: Promise<Ports>;
  exited: Promise<KernelExit>;
  kill(): void;
}

function launch(cwd: string, file: string, flags: string[]): Launched {
  const args = KERNEL_SPEC.argv.slice(1).map((word) => (word === "{connection_file}" ? file : word));
  const child = spawn(process.execPath, [...args, OWNED_FLAG, ...flags], {
    cwd,
    env: { ...process.env, JPY_PARENT_PID: String(process.pid) },
    stdio: ["ignore", "ignore", "pipe", "pipe"],
    // Its own process group holds whatever its cells start. On Windows, a job object does.
    detached: process.platform !== "win32",
    windowsHide: true,
  });

  let detached: number[] = [];
  const reports = createInterface({ input: child.stdio[REPORT_DESCRIPTOR] as Readable });
  const reportsRead = new Promise((resolve) => reports.on("close", resolve).on("error", resolve));
  const ports = new Promise<Ports>((resolve) => {
    reports.on("line", (line) => {
      const report: Report = JSON.parse(line);
      detached = report.detached ?? detached;
      if (report.ports) resolve(report.ports);
    });
  });

  let ended = false;
  const kill = (): void => {
    if (!ended && child.pid !== undefined) killTrees([...detached, child.pid]);
  };
  const exited = new Promise<KernelExit>((resolve) => {
    child.on("exit", (code, signal) => resolve({ code, signal }));
    child.on("error", () => resolve({ code: 1, signal: null }));
  }).then(async (exit) => {
    await Promise.race([reportsRead, delay(SHUTDOWN_LIMIT_MS, undefined, { ref: false })]);
    kill();
    ended = true;
    child.stderr?.destroy();
    rmSync(dirname(file), { recursive: true, force: true });
    return exit;
  });
  return { child, ports, exited, kill };
}
