// A kernel has two threads. The main one runs cells; the protocol thread owns the sockets, so that output,
// interrupts and shutdown work while a cell spins. These are the messages between them.
import type { JupyterMessage } from "./wire.js";

export type Content = JupyterMessage["content"];

export interface Reply {
  content: Content;
  metadata?: JupyterMessage["metadata"];
}

export type ToCells = { kind: "request"; message: JupyterMessage } | { kind: "interrupt" } | { kind: "exit" };

export type ToProtocol =
  | { kind: "stream"; name: "stdout" | "stderr"; text: string }
  | { kind: "output"; type: string; content: Content }
  | { kind: "reply"; reply: Reply }
  | { kind: "interrupted" }
  | { kind: "exiting" }
  | { kind: "detached"; pids: number[] };

export interface ProtocolData {
  connectionFile: string;
  /** Holds 1 while the compiler runs. Stopping that halfway would spoil every later cell. */
  compiling: Int32Array;
  /** Holds 1 once the sockets are closed. ZeroMQ aborts a process that exits before that. */
  closed: Int32Array;
}
