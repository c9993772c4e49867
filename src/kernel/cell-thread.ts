import { Session } from "node:inspector";
import type { MessagePort } from "node:worker_threads";
import type { Reply, ToCells, ToProtocol } from "./bridge.js";
import type { JupyterMessage } from "./wire.js";

const SPINNING_AFTER_MS = 250;

/** The main thread, as the protocol thread sees it. */
export interface CellThread {
  /** One request at a time. */
  ask(message: JupyterMessage): Promise<Reply>;
  interrupt(): void;
  exit(): void;
}

export function cellThread(port: MessagePort, compiling: Int32Array): CellThread {
  const post = (command: ToCells): void => port.postMessage(command);
  let onReply: ((reply: Reply) => void) | undefined;
  let watchdog: NodeJS.Timeout | undefined;
  let inspector: Session | undefined;

  port.on("message", (event: ToProtocol) => {
    if (event.kind === "reply") onReply?.(event.reply);
    if (event.kind !== "interrupted") return;
    clearInterval(watchdog);
    watchdog = undefined;
  });

  // A thread that spins reads no message. Only the inspector can unwind it, wherever the loop was started from.
  const unwind = (): void => {
    if (Atomics.load(compiling, 0) === 1) return;
    if (!inspector) {
      inspector = new Session();
      inspector.connectToMainThread();
    }
    inspector.post("Runtime.terminateExecution", () => {
      inspector?.disconnect();
      inspector = undefined;
      post({ kind: "interrupt" });
    });
  };

  return {
    ask: (message) =>
      new Promise((resolve) => {
        onReply = resolve;
        post({ kind: "request", message });
      }),
    interrupt() {
      post({ kind: "interrupt" });
      watchdog ??= setInterval(unwind, SPINNING_AFTER_MS);
    },
    exit: () => post({ kind: "exit" }),
  };
}
