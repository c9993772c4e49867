// A kernel has three threads, and these are the messages between them. The main one runs cells. The compiler thread
// works on the next cells meanwhile. The protocol thread owns the sockets and directs the other two, so that output,
// interrupts and shutdown work while a cell spins.
import type { MessagePort } from "node:worker_threads";
import type { ConvertResult } from "tslab/dist/converter.js";
import type { JupyterMessage } from "./wire.js";

export type Content = JupyterMessage["content"];

/** A failure as Jupyter's `error` message holds it. */
export interface CellError {
  ename: string;
  evalue: string;
  traceback: string[];
}

/** The compiler's number for all that a series of cells has declared. */
export type Scope = number;
export const EMPTY_SCOPE: Scope = 0;

export interface CompiledCell extends ConvertResult {
  output: string;
  /** The scope for the next cell, if this one runs to its end. */
  scope: Scope;
  /** The cell's import statements, as it wrote them. */
  imports: string;
  /** For each line of `output`, where in the cell it came from. */
  places: string[];
}

export type Compilation = { cell: CompiledCell; error?: undefined } | { cell?: undefined; error: CellError };

export interface CellResult {
  /** Shows the value of the last expression, if there is one. */
  text?: string;
  error?: CellError;
  /** Its code ran to the end, so later cells may use its names. An unhandled rejection can still be its error. */
  completed: boolean;
  filesRead?: string[] | undefined;
}

/** A shell request, and the scope to answer it in. */
export interface ToCompiler {
  type: string;
  content: Content;
  scope: Scope;
}

export type ToCells =
  { kind: "run"; cell: CompiledCell; reportReads: boolean } | { kind: "interrupt" } | { kind: "exit" };

export type FromCells =
  | { kind: "stream"; name: "stdout" | "stderr"; text: string }
  | { kind: "output"; type: string; content: Content }
  | { kind: "result"; result: CellResult }
  | { kind: "interrupted" }
  | { kind: "exiting" }
  | { kind: "detached"; pids: number[] };

export interface ProtocolData {
  connectionFile: string;
  compiler: MessagePort;
  /** Holds 1 once the sockets are closed. ZeroMQ aborts a process that exits before that. */
  closed: Int32Array;
}

export const INTERRUPTED: CellError = {
  ename: "Interrupted",
  evalue: "the cell was stopped before it finished",
  traceback: ["Interrupted: the cell was stopped before it finished"],
};
