// The protocol thread: it answers Jupyter, one shell request at a time and control requests at once.
import { readFileSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { killTrees } from "../../node/processes.js";
import { type CellResult, type Compilation, type FromCells, INTERRUPTED, type ProtocolData } from "./bridge.js";
import { linkToCells } from "./cell-link.js";
import { linkToCompiler } from "./compiler-link.js";
import { createIopub } from "./iopub.js";
import { whenOrphaned } from "./lifeline.js";
import { isOwned, reportToOwner } from "./owner.js";
import { bindSockets, type Request } from "./sockets.js";
import type { MessageHeader } from "./wire.js";

/** "Run all" sends its cells one by one, and a first cell can fail before the last has arrived. */
const STRAGGLERS_MS = 100;
const EXIT_LIMIT_MS = 1000;

const { connectionFile, closed, compiler: compilerPort } = workerData as ProtocolData;
const mainPort = parentPort as MessagePort;
const sockets = await bindSockets(JSON.parse(readFileSync(connectionFile, "utf8")));
const iopub = createIopub(sockets.publish);
const compiler = linkToCompiler(compilerPort);
const cells = linkToCells(mainPort);

let shellQueue = Promise.resolve();
/** Each cell that is queued or running. */
const queuedCells = new Set<{ aborted: boolean }>();
/** Output belongs to the latest cell, even when a timer prints it after that cell has ended. */
let latestCell: Partial<MessageHeader> = {};
let executionCount = 0;
let interrupts = 0;
let detached: number[] = [];

async function whileBusy({ message }: Request, work: () => Promise<void>): Promise<void> {
  void iopub.publish("status", { execution_state: "busy" }, message.header);
  await work();
  await iopub.publish("status", { execution_state: "idle" }, message.header);
}

function enqueue(request: Request, work: () => Promise<void>): void {
  shellQueue = shellQueue.then(() => whileBusy(request, work));
}

function onShell(request: Request): void {
  const { header, content } = request.message;
  if (header.msg_type === "execute_request") enqueueCell(request);
  else if (header.msg_type === "shutdown_request") void shutDown(request);
  else if (!header.msg_type.endsWith("_request")) enqueue(request, async () => {});
  else enqueue(request, async () => request.reply(await compiler.ask(header.msg_type, content)));
}

function onControl(request: Request): void {
  const { header, content } = request.message;
  if (header.msg_type === "shutdown_request") void shutDown(request);
  else if (header.msg_type !== "interrupt_request") void compiler.ask(header.msg_type, content).then(request.reply);
  else {
    interrupts++;
    cells.interrupt();
    void request.reply({ status: "ok" });
  }
}

function enqueueCell(request: Request): void {
  const compile = compiler.prepare(String(request.message.content.code ?? ""), queuedCells.size === 0);
  const entry = { aborted: false };
  queuedCells.add(entry);
  enqueue(request, async () => {
    await (entry.aborted ? request.reply({ status: "aborted" }) : execute(request, compile));
    queuedCells.delete(entry);
  });
}

async function execute({ message, reply }: Request, compile: () => Promise<Compilation>): Promise<void> {
  const { code, silent, store_history, stop_on_error } = message.content;
  if (!silent) latestCell = message.header;
  if (!silent && store_history !== false) executionCount++;
  const count = { execution_count: executionCount };
  const publish = (type: string, content: object): unknown => silent || iopub.publish(type, { ...content }, latestCell);

  publish("execute_input", { code, ...count });
  const { text, error, filesRead } = await compileAndRun(compile, message.metadata.report_files_read === true);
  if (text !== undefined) publish("execute_result", { data: { "text/plain": text }, metadata: {}, ...count });
  if (error) publish("error", error);
  if (error && stop_on_error !== false && !silent) {
    await delay(STRAGGLERS_MS);
    for (const entry of queuedCells) entry.aborted = true;
  }
  const outcome = error ? { status: "error", ...error } : { status: "ok", payload: [], user_expressions: {} };
  await reply({ ...outcome, ...count }, { files_read: filesRead });
}

async function compileAndRun(compile: () => Promise<Compilation>, reportReads: boolean): Promise<CellResult> {
  const interruptsBefore = interrupts;
  const { cell, error } = await compile();
  if (!cell || interrupts > interruptsBefore) return { error: error ?? INTERRUPTED, completed: false };
  const result = await cells.run(cell, reportReads);
  if (result.completed) compiler.commit(cell);
  else if (cell.imports !== "" && interrupts === interruptsBefore) await keepImports(cell.imports);
  return result;
}

/** A cell that threw declares nothing. Without its imports, every cell after it would fail too. */
async function keepImports(imports: string): Promise<void> {
  const { cell } = await compiler.prepare(imports, true)();
  if (cell && (await cells.run(cell, false)).completed) compiler.commit(cell);
}

async function shutDown(request: Request): Promise<void> {
  await whileBusy(request, () => request.reply({ status: "ok", restart: request.message.content.restart === true }));
  cells.exit();
  setTimeout(die, EXIT_LIMIT_MS);
}

async function closeSockets(): Promise<void> {
  await iopub.flush();
  await sockets.close();
  Atomics.store(closed, 0, 1);
  Atomics.notify(closed, 0);
}

/** Ends the kernel without the main thread's help. */
function die(): void {
  if (isOwned) rmSync(dirname(connectionFile), { recursive: true, force: true });
  killTrees([...detached, process.pid]);
  process.kill(process.pid, "SIGKILL");
}

mainPort.on("message", (event: FromCells) => {
  if (event.kind === "stream") iopub.write(event.name, event.text, latestCell);
  if (event.kind === "output") void iopub.publish(event.type, event.content, latestCell);
  if (event.kind === "detached") detached = event.pids;
  if (event.kind === "exiting") void closeSockets();
});
whenOrphaned(die);
void sockets.listen("shell", onShell);
void sockets.listen("control", onControl);
reportToOwner({ ports: sockets.ports });
