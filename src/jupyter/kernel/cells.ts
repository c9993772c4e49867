import { setImmediate as nextTurn } from "node:timers/promises";
import { inspect } from "node:util";
import type { Converter, SideOutput } from "tslab/dist/converter.js";
import { clipError, clipText } from "./allowance.js";
import { AwaitBarrier } from "./await-barrier.js";
import { type CellError, type CellResult, type CompiledCell, type FromCells, INTERRUPTED } from "./bridge.js";
import { type CellRun, createCellRun } from "./context.js";
import { type CellScript, describeError, shortenStacks } from "./errors.js";
import { resolveLibraryAtRunTime } from "./library.js";
import { captureOutput } from "./output.js";
import { filesReadSinceLastCall } from "./reads.js";
import { tslab } from "./tslab.js";

export interface CellRunner {
  run(cell: CompiledCell, options: { reportReads: boolean }): Promise<CellResult>;
  interrupt(): void;
}

interface Running {
  cell: CompiledCell;
  run: CellRun;
  script: CellScript;
  completed: boolean;
  end(outcome: Pick<CellResult, "text" | "error">): void;
}

/** Runs compiled cells on tslab's executor, and collects the value or the error that it would only print. */
export function createCellRunner(post: (message: FromCells) => void): CellRunner {
  let running: Running | undefined;
  let cellsRun = 0;
  const output = captureOutput(post);
  const barrier = new AwaitBarrier();
  const sharedNames = {};
  const loadedFiles = new Map<string, string>();
  resolveLibraryAtRunTime();
  shortenStacks();

  // The executor expects to compile. It is handed what the compiler thread has made.
  const converter = { convert: () => running?.cell } as unknown as Converter;
  const executor = tslab.executor.createExecutor(
    process.cwd(),
    { node: converter, browser: converter, close() {} },
    { log() {}, error: (thrown) => running?.end({ error: describeError(thrown, running.script) }) },
  );

  /** Ends the running cell from outside, while it may still be waiting. */
  function abandon(error: CellError): void {
    running?.end({ error });
    if (running?.completed !== false) return;
    barrier.shut();
    executor.interrupt();
  }

  const onUncaught = (thrown: unknown): void =>
    running
      ? abandon(describeError(thrown, running.script))
      : console.error(describeError(thrown).traceback.join("\n"));
  process.on("uncaughtException", onUncaught).on("unhandledRejection", onUncaught);

  /** The executor evaluates an imported file afresh whenever it is given one. */
  function isNews({ path, data }: SideOutput): boolean {
    return loadedFiles.get(path) !== data && Boolean(loadedFiles.set(path, data));
  }

  async function evaluate(turn: Running): Promise<void> {
    // An interrupt may unwind the whole stack, so the cell gets one of its own.
    await nextTurn();
    if (running !== turn) return;
    turn.cell.sideOutputs = turn.cell.sideOutputs?.filter(isNews);
    executor.locals.contextFor = turn.run.contextFor;
    turn.completed = await executor.execute("");
    // Node reports a rejection that nobody handles only once the pending callbacks have run.
    await nextTurn();
    const value = running === turn ? turn.run.value : undefined;
    turn.end(value === undefined ? {} : { text: typeof value === "string" ? value : inspect(value, { depth: 4 }) });
  }

  return {
    async run(cell, { reportReads }) {
      const earlierReads = reportReads ? filesReadSinceLastCall() : [];
      const script = { name: `cell-${++cellsRun}`, places: cell.places };
      cell.output += `\n//# sourceURL=${script.name}`;
      const turn: Running = { cell, run: createCellRun(sharedNames, barrier), script, completed: false, end() {} };
      running = turn;
      output.beginCell();
      const { text, error } = await new Promise<Pick<CellResult, "text" | "error">>((resolve) => {
        turn.end = resolve;
        evaluate(turn).catch((thrown) => resolve({ error: describeError(thrown) }));
      });
      running = undefined;
      output.endCell();
      const outcome = { text: text && clipText(text), error: error && clipError(error) };
      // The compiler forgets a failed cell, so the values that it replaced must come back too.
      if (!turn.completed) turn.run.undo();
      if (!reportReads) return { ...outcome, completed: turn.completed };
      const imported = [...loadedFiles.keys()].flatMap((path) => [path, path.replace(/\.js$/, ".ts")]);
      return {
        ...outcome,
        completed: turn.completed,
        filesRead: [...earlierReads, ...filesReadSinceLastCall(), ...imported],
      };
    },
    interrupt: () => abandon(INTERRUPTED),
  };
}
