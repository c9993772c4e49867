import { once } from "node:events";
import { ask } from "../kernel/ask.js";
import { describeExit, type KernelProcess, startKernel } from "../kernel/process.js";
import { createMessage, type JupyterMessage } from "../kernel/wire.js";
import type { Cell, CodeCell } from "../notebook/nbformat.js";
import { cellName, hasTag, isRunnable } from "./cells.js";
import { outputCollector } from "./outputs.js";

export interface RunOptions {
  cwd: string;
  timeoutSeconds: number;
  signal: AbortSignal;
  /** Called after each cell, with the absolute paths that it tried to read. */
  onCell(index: number, filesRead: string[]): void;
}

/** Runs the cells in a fresh kernel and returns them with their outputs. Throws, naming the cell, at a failure. */
export async function runCells(source: readonly Cell[], options: RunOptions): Promise<Cell[]> {
  const cells = source.map(
    (cell): Cell => (cell.cell_type === "code" ? { ...cell, outputs: [], execution_count: null } : cell),
  );
  const collect = outputCollector();
  const kernel = await startKernel({ ...options, batch: cells.filter(isRunnable).map((cell) => cell.source) });
  try {
    // All are queued at once, so that the kernel compiles each while the one before it runs.
    const queued = [...cells.entries()].flatMap(([index, cell]) => {
      if (!isRunnable(cell)) return [];
      return { index, cell, replying: ask(kernel, executeRequest(cell), (message) => collect(cell.outputs, message)) };
    });
    for (const { index, cell, replying } of queued) {
      const reply = await unlessCutShort(replying, kernel, options);
      if (typeof reply === "string") throw new Error(`${cellName(cells, index)} ${reply}`);
      const { status, execution_count, traceback } = reply.content;
      if (status !== "ok" && !hasTag(cell, "raises-exception")) {
        throw new Error(`${cellName(cells, index)} failed:\n${[traceback].flat().join("\n").replace(/^/gm, "  ")}`);
      }
      cell.execution_count = execution_count as number;
      options.onCell(index, (reply.metadata.files_read ?? []) as string[]);
    }
    return cells;
  } finally {
    await kernel.stop();
  }
}

function executeRequest(cell: CodeCell): JupyterMessage {
  const stop_on_error = !hasTag(cell, "raises-exception");
  const content = { code: cell.source, silent: false, store_history: true, allow_stdin: false, stop_on_error };
  return { ...createMessage("execute_request", content), metadata: { report_files_read: true } };
}

/** The reply, or the words for why none came. */
async function unlessCutShort(
  replying: Promise<JupyterMessage>,
  kernel: KernelProcess,
  { timeoutSeconds, signal }: RunOptions,
): Promise<JupyterMessage | string> {
  signal.throwIfAborted();
  let timer: NodeJS.Timeout | undefined;
  const cutShort = new Promise<string>((resolve) => {
    timer = setTimeout(resolve, timeoutSeconds * 1000, `did not finish in ${timeoutSeconds} s (see --timeout)`);
    void kernel.exited.then((exit) => resolve(`killed its kernel (${describeExit(exit)})`));
  });
  const settled = new AbortController();
  const stopped = once(signal, "abort", { signal: settled.signal }).then(() => "was stopped");
  try {
    return await Promise.race([replying, cutShort, stopped]);
  } finally {
    clearTimeout(timer);
    settled.abort();
  }
}
