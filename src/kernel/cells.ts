import { setImmediate as nextTurn } from "node:timers/promises";
import { format, inspect } from "node:util";
import type { Converter } from "tslab/dist/converter.js";
import type { Executor } from "tslab/dist/executor.js";
import { type CellError, describeError, shortenStacks } from "./errors.js";
import { gateAwaits } from "./rewrite.js";
import { tslab } from "./tslab.js";

const GATE = "boundary-lab.await";

/** `text` shows the value of the cell's last expression, if it has one. */
export interface CellResult {
  text?: string;
  error?: CellError;
}

export interface CellRunner {
  executor: Executor;
  run(code: string): Promise<CellResult>;
  interrupt(): void;
}

/** Runs cells on tslab's executor, one at a time, and collects the value or the error that it would only print. */
export function createCellRunner(compiler: Converter): CellRunner {
  let valueName: string | undefined;
  let failRunningCell: ((thrown: unknown) => void) | undefined;
  let interruptions = 0;

  const converter: Converter = {
    ...compiler,
    convert(declarations, code) {
      const { output, lastExpressionVar, ...result } = compiler.convert(declarations, code);
      valueName = lastExpressionVar;
      return { ...result, output: `"use strict"; ${gateAwaits(output ?? "", `globalThis[Symbol.for("${GATE}")]`)}` };
    },
  };
  const fail = (thrown: unknown): void => {
    if (failRunningCell) failRunningCell(thrown);
    else console.error(describeError(thrown).traceback.join("\n"));
  };
  const executor = tslab.executor.createExecutor(
    process.cwd(),
    { node: converter, browser: converter, close: compiler.close },
    { log() {}, error: (...parts) => fail(parts.length === 1 ? parts[0] : format(...parts)) },
  );
  process.on("uncaughtException", fail).on("unhandledRejection", fail);
  shortenStacks();

  // A promise cannot be cancelled. Instead, code that was waiting at an interrupt is never resumed.
  const gate = (awaited: unknown): Promise<unknown> => {
    const before = interruptions;
    return Promise.resolve(awaited).finally(() => before !== interruptions && new Promise(() => {}));
  };
  Object.assign(globalThis, { [Symbol.for(GATE)]: gate });

  async function evaluate(code: string): Promise<CellResult> {
    valueName = undefined;
    await executor.execute(code);
    // Node reports a rejection that nobody handles only once the pending callbacks have run.
    await nextTurn();
    if (valueName === undefined) return {};
    const value = executor.locals[valueName];
    delete executor.locals[valueName];
    return value === undefined ? {} : { text: typeof value === "string" ? value : inspect(value, { depth: 4 }) };
  }

  return {
    executor,
    run: (code) =>
      new Promise<CellResult>((resolve, reject) => {
        failRunningCell = reject;
        // An interrupt may unwind the whole stack, so the cell gets one of its own.
        nextTurn(code).then(evaluate).then(resolve, reject);
      })
        .catch((thrown) => ({ error: describeError(thrown) }))
        .finally(() => {
          failRunningCell = undefined;
        }),
    interrupt() {
      if (!failRunningCell) return;
      interruptions++;
      failRunningCell(Object.assign(new Error("the cell was stopped before it finished"), { name: "Interrupted" }));
    },
  };
}
