import { setImmediate as nextTurn } from "node:timers/promises";
import { format, inspect } from "node:util";
import type { Converter } from "tslab/dist/converter.js";
import type { Executor } from "tslab/dist/executor.js";
import { type CellError, describeError, shortenStacks } from "./errors.js";
import { GATE_EXPRESSION, installGate } from "./gate.js";
import { gateAwaits } from "./rewrite.js";
import { tslab } from "./tslab.js";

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

interface RunningCell {
  fail(thrown: unknown): void;
  /** The variable that will hold its last expression. */
  valueName?: string | undefined;
  /** The earlier values of the names that it declares. */
  shadowed: Record<string, unknown>;
  /** Its code ran to the end, so the compiler now knows its declarations. */
  completed: boolean;
}

/** Runs cells on tslab's executor, one at a time, and collects the value or the error that it would only print. */
export function createCellRunner(compiler: Converter): CellRunner {
  let running: RunningCell | undefined;
  const gate = installGate();

  const converter: Converter = {
    ...compiler,
    convert(declarations, code) {
      const { output = "", lastExpressionVar, ...result } = compiler.convert(declarations, code);
      const shadowed = Object.fromEntries(declaredNames(output).map((name) => [name, executor.locals[name]]));
      Object.assign(running ?? {}, { valueName: lastExpressionVar, shadowed });
      return { ...result, output: `"use strict"; ${gateAwaits(output, GATE_EXPRESSION)}` };
    },
  };
  const executor: Executor = tslab.executor.createExecutor(
    process.cwd(),
    { node: converter, browser: converter, close: compiler.close },
    { log() {}, error: (...parts) => running?.fail(parts.length === 1 ? parts[0] : format(...parts)) },
  );

  /** Ends the running cell from outside, while it may still be waiting. */
  function abandon(thrown: unknown): void {
    running?.fail(thrown);
    if (running?.completed !== false) return;
    gate.shut();
    executor.interrupt();
  }

  const onUncaught = (thrown: unknown): void =>
    running ? abandon(thrown) : console.error(describeError(thrown).traceback.join("\n"));
  process.on("uncaughtException", onUncaught).on("unhandledRejection", onUncaught);
  shortenStacks();

  async function evaluate(code: string, cell: RunningCell): Promise<CellResult> {
    // An interrupt may unwind the whole stack, so the cell gets one of its own.
    await nextTurn();
    if (running !== cell) return {};
    cell.completed = await executor.execute(code);
    // Node reports a rejection that nobody handles only once the pending callbacks have run.
    await nextTurn();
    if (running !== cell || cell.valueName === undefined) return {};
    const value = executor.locals[cell.valueName];
    delete executor.locals[cell.valueName];
    return value === undefined ? {} : { text: typeof value === "string" ? value : inspect(value, { depth: 4 }) };
  }

  return {
    executor,
    async run(code) {
      const cell: RunningCell = { fail() {}, shadowed: {}, completed: false };
      running = cell;
      try {
        return await new Promise((resolve, reject) => {
          cell.fail = reject;
          evaluate(code, cell).then(resolve, reject);
        });
      } catch (thrown) {
        // The compiler forgets a failed cell, so the values that it replaced must come back too.
        if (!cell.completed) Object.assign(executor.locals, cell.shadowed);
        return { error: describeError(thrown) };
      } finally {
        running = undefined;
      }
    },
    interrupt: () =>
      abandon(Object.assign(new Error("the cell was stopped before it finished"), { name: "Interrupted" })),
  };
}

/** Compiled CommonJS begins by clearing all that it will export: `exports.a = exports.b = void 0;`. */
function declaredNames(output: string): string[] {
  const clearing = /^(?:(?:exports\.\S+ = )+void 0;\n)+/m.exec(output)?.[0] ?? "";
  return clearing.match(/(?<=exports\.)\S+/g) ?? [];
}
