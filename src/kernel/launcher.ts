// The kernel's entry point: node launcher.js CONNECTION_FILE
import { Worker } from "node:worker_threads";
import type { ProtocolData, ToCells, ToProtocol } from "./bridge.js";
import { killTrees, watchDetachedChildren } from "./children.js";
import { reportToOwner } from "./owner.js";

const CLOSE_LIMIT_MS = 5000;

const connectionFile = process.argv[2];
if (connectionFile === undefined) throw new Error("Jupyter starts this program, with the path of a connection file.");

const sharedFlag = (): Int32Array => new Int32Array(new SharedArrayBuffer(4));
const workerData: ProtocolData = { connectionFile, compiling: sharedFlag(), closed: sharedFlag() };
const protocol = new Worker(new URL("protocol.js", import.meta.url), { workerData, argv: process.argv.slice(2) });
const post = (message: ToProtocol): void => protocol.postMessage(message);
const writeToTerminal = process.stderr.write.bind(process.stderr);
protocol.on("error", (error) => {
  writeToTerminal(`${error}\n`);
  process.exit(1);
});

let detached: number[] = [];
watchDetachedChildren((pids) => {
  detached = pids;
  reportToOwner({ detached });
  post({ kind: "detached", pids });
});
process.on("exit", () => {
  post({ kind: "exiting" });
  Atomics.wait(workerData.closed, 0, 0, CLOSE_LIMIT_MS);
  killTrees(detached);
  if (process.platform === "win32") return;
  // The rest of the process group is whatever the cells started. The kernel itself keeps its exit code.
  process.on("SIGTERM", () => {});
  killTrees([process.pid], "SIGTERM");
});

// The compiler loads while the other thread binds the sockets.
const starting = import("./requests.js").then(({ createRequestHandler }) =>
  createRequestHandler(post, workerData.compiling),
);
protocol.on("message", async (command: ToCells) => {
  if (command.kind === "exit") process.exit(0);
  const handler = await starting;
  if (command.kind === "request") return post({ kind: "reply", reply: await handler.answer(command.message) });
  handler.interrupt();
  post({ kind: "interrupted" });
});
await starting;
