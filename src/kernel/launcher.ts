// The kernel's entry point and main thread: node launcher.js CONNECTION_FILE
import { writeSync } from "node:fs";
import { MessageChannel, Worker } from "node:worker_threads";
import { preloadModules } from "../jupyter/kernel/batch.js";
import type { FromCells, ProtocolData, ToCells } from "../jupyter/kernel/bridge.js";
import { reportToOwner } from "../jupyter/kernel/owner.js";
import { killTrees, watchDetachedChildren } from "../node/processes.js";

const CLOSE_LIMIT_MS = 2000;

const connectionFile = process.argv[2];
if (connectionFile === undefined) throw new Error("Jupyter starts this program, with the path of a connection file.");

function startThread(file: string, workerData: unknown, port: MessageChannel["port1"]): Worker {
  const options = { workerData, transferList: [port], argv: process.argv.slice(2) };
  return new Worker(new URL(`../jupyter/kernel/${file}`, import.meta.url), options).on("error", (error) => {
    writeSync(2, `${error}\n`);
    process.exit(1);
  });
}

const { port1, port2 } = new MessageChannel();
const data: ProtocolData = { connectionFile, compiler: port2, closed: new Int32Array(new SharedArrayBuffer(4)) };
startThread("compiler-thread.js", port1, port1);
const protocol = startThread("protocol-thread.js", data, port2);
const post = (message: FromCells): void => protocol.postMessage(message);

let detached: number[] = [];
watchDetachedChildren((pids) => {
  detached = pids;
  reportToOwner({ detached });
  post({ kind: "detached", pids });
});
process.on("exit", () => {
  post({ kind: "exiting" });
  if (protocol.threadId > 0) Atomics.wait(data.closed, 0, 0, CLOSE_LIMIT_MS);
  killTrees(detached);
  if (process.platform === "win32") return;
  // The rest of the process group is whatever the cells started. The kernel itself keeps its exit code.
  process.on("SIGTERM", () => {});
  killTrees([process.pid], "SIGTERM");
});

// tslab loads only now, so that the other threads need not wait for it.
const starting = Promise.all([import("../jupyter/kernel/cells.js"), preloadModules()]).then(([cells]) =>
  cells.createCellRunner(post),
);
protocol.on("message", async (command: ToCells) => {
  if (command.kind === "exit") process.exit(0);
  const cells = await starting;
  if (command.kind === "run") return post({ kind: "result", result: await cells.run(command.cell, command) });
  cells.interrupt();
  post({ kind: "interrupted" });
});
await starting;
