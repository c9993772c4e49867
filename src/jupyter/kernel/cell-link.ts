import { Session } from "node:inspector";
import type { MessagePort } from "node:worker_threads";
import type { CellResult, CompiledCell, FromCells, ToCells } from "./bridge.js";

const SPINNING_AFTER_MS = 250;

/** The main thread, as the protocol thread sees it. */
export interface CellLink {
  /** One cell at a time. */
  run(cell: CompiledCell, reportReads: boolean): Promise<CellResult>;
  interrupt(): void;
  exit(): void;
}

export function linkToCells(port: MessagePort): CellLink {
  const post = (command: ToCells): void => port.postMessage(command);
  let onResult: ((result: CellResult) => void) | undefined;
  let watchdog: NodeJS.Timeout | undefined;

  port.on("message", (event: FromCells) => {
    if (event.kind === "result") onResult?.(event.result);
    if (event.kind !== "interrupted") return;
    clearTimeout(watchdog);
    watchdog = undefined;
  });

  // A thread that spins reads no message. Only the inspector can unwind it, wherever the loop was started from.
  function unwind(): void {
    const inspector = new Session();
    inspector.connectToMainThread();
    inspector.post("Runtime.terminateExecution", () => {
      inspector.disconnect();
      // Unless the first message has been heard by now, it may have been unwound too.
      if (watchdog === undefined) return;
      watchdog = undefined;
      interrupt();
    });
  }

  function interrupt(): void {
    post({ kind: "interrupt" });
    if (onResult) watchdog ??= setTimeout(unwind, SPINNING_AFTER_MS);
  }

  return {
    run: (cell, reportReads) =>
      new Promise((resolve) => {
        onResult = resolve;
        post({ kind: "run", cell, reportReads });
      }),
    interrupt,
    exit: () => post({ kind: "exit" }),
  };
}
