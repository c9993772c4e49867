// The protocol thread: it answers Jupyter, and hands whatever needs the compiler to the main thread.
import { readFileSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import type { ProtocolData, ToProtocol } from "./bridge.js";
import { cellThread } from "./cell-thread.js";
import { killTrees } from "./children.js";
import { createIopub } from "./iopub.js";
import { whenOrphaned } from "./lifeline.js";
import { isOwned, reportToOwner } from "./owner.js";
import { bindSockets, type Request } from "./sockets.js";
import type { MessageHeader } from "./wire.js";

/** "Run all" sends its cells one by one, and a first cell can fail before the last has arrived. */
const STRAGGLERS_MS = 100;
const EXIT_LIMIT_MS = 1000;

const { connectionFile, compiling, closed } = workerData as ProtocolData;
const port = parentPort as MessagePort;
const sockets = await bindSockets(JSON.parse(readFileSync(connectionFile, "utf8")));
const iopub = createIopub(sockets.publish);
const cells = cellThread(port, compiling);

let detached: number[] = [];
/** Output belongs to the latest cell, even when a timer prints it after that cell has ended. */
let latestCell: Partial<MessageHeader> = {};
let executionCount = 0;
let shellQueue = Promise.resolve();
let received = 0;
let abortThrough = 0;

port.on("message", (event: ToProtocol) => {
  if (event.kind === "stream") iopub.write(event.name, event.text, latestCell);
  if (event.kind === "detached") detached = event.pids;
  if (event.kind === "exiting") void close();
  if (event.kind !== "output") return;
  const count = event.type === "execute_result" && { execution_count: executionCount };
  void iopub.publish(event.type, { ...event.content, ...count }, latestCell);
});

async function whileBusy({ message }: Request, work: () => Promise<void>): Promise<void> {
  void iopub.publish("status", { execution_state: "busy" }, message.header);
  await work();
  await iopub.publish("status", { execution_state: "idle" }, message.header);
}

async function execute({ message, reply }: Request): Promise<void> {
  const { code, silent, store_history, stop_on_error } = message.content;
  if (!silent) {
    if (store_history !== false) executionCount++;
    latestCell = message.header;
    void iopub.publish("execute_input", { code, execution_count: executionCount }, latestCell);
  }
  const { content, metadata } = await cells.ask(message);
  if (content.status === "error" && stop_on_error !== false && !silent) {
    await delay(STRAGGLERS_MS);
    abortThrough = received;
  }
  await reply({ ...content, execution_count: executionCount }, metadata);
}

function onShell(request: Request): void {
  const { message, reply } = request;
  const type = message.header.msg_type;
  if (type === "shutdown_request") return void onControl(request);
  const position = ++received;
  const answer = async (): Promise<void> => {
    if (type === "execute_request") await (position <= abortThrough ? reply({ status: "aborted" }) : execute(request));
    else if (type.endsWith("_request")) await reply((await cells.ask(message)).content);
  };
  shellQueue = shellQueue.then(() => whileBusy(request, answer));
}

async function onControl(request: Request): Promise<void> {
  const { message, reply } = request;
  if (message.header.msg_type === "interrupt_request") {
    cells.interrupt();
    await reply({ status: "ok" });
  } else if (message.header.msg_type === "shutdown_request") {
    await whileBusy(request, () => reply({ status: "ok", restart: message.content.restart === true }));
    cells.exit();
    setTimeout(die, EXIT_LIMIT_MS);
  } else {
    onShell(request);
  }
}

async function close(): Promise<void> {
  await iopub.flush();
  await sockets.close();
  Atomics.store(closed, 0, 1);
  Atomics.notify(closed, 0);
}

function die(): void {
  if (isOwned) rmSync(dirname(connectionFile), { recursive: true, force: true });
  killTrees([...detached, process.pid]);
  process.kill(process.pid, "SIGKILL");
}

whenOrphaned(die);
void sockets.listen("shell", onShell);
void sockets.listen("control", onControl);
reportToOwner({ ports: sockets.ports });
