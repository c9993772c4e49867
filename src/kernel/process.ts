import { type ChildProcess, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { setTimeout as delay } from "node:timers/promises";
import { batchFlag } from "./batch.js";
import { killTrees } from "./children.js";
import type { KernelClient } from "./client.js";
import { OWNED_FLAG, REPORT_DESCRIPTOR, type Report } from "./owner.js";
import { KERNEL_SPEC } from "./spec.js";
import { type Connection, createMessage, type Ports } from "./wire.js";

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
  const key = randomBytes(32).toString("hex");
  const { child, ports, exited, kill } = launch(cwd, key, batch ? [batchFlag(batch)] : []);
  let stderr = "";
  child.stderr?.on("data", (text) => {
    stderr = (stderr + text).slice(-KEPT_STDERR);
  });

  // ZeroMQ loads while the kernel starts.
  const starting = Promise.all([ports, import("./client.js")]).then(async ([bound, { connect }]) => {
    const client = connect(bound, key);
    void exited.then(client.close);
    await client.answering;
    return client;
  });
  const limit = setTimeout(kill, START_LIMIT_MS);
  signal?.addEventListener("abort", kill);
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

function launch(cwd: string, key: string, flags: string[]): Launched {
  const folder = mkdtempSync(join(tmpdir(), "boundary-lab-kernel-"));
  const file = join(folder, "connection.json");
  // The kernel binds whichever ports are free and reports them, so nobody can take one in between.
  const anyPorts = { shell_port: 0, control_port: 0, stdin_port: 0, iopub_port: 0, hb_port: 0 };
  const connection: Connection = {
    transport: "tcp",
    ip: "127.0.0.1",
    signature_scheme: "hmac-sha256",
    key,
    ...anyPorts,
  };
  writeFileSync(file, JSON.stringify(connection), { mode: 0o600 });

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
    rmSync(folder, { recursive: true, force: true });
    return exit;
  });
  return { child, ports, exited, kill };
}
