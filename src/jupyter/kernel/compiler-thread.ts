// The compiler thread: it answers each request from the protocol thread, in order.
import { setFlagsFromString } from "node:v8";
import { type MessagePort, workerData } from "node:worker_threads";
import type { Executor } from "tslab/dist/executor.js";
import type { Compilation, Content, ToCompiler } from "./bridge.js";
import { createCompiler } from "./compiler.js";
import { describeError } from "./errors.js";
import { calleeAround } from "./rewrite.js";
import { LANGUAGE_INFO } from "./spec.js";
import { ts, tslab } from "./tslab.js";
import { PROTOCOL_VERSION } from "./wire.js";

// Node 20 optimizes so eagerly that two fifths of the compiler's CPU time went on functions that hardly run again.
if (process.versions.v8.startsWith("11.")) setFlagsFromString("--interrupt-budget=1000000");

const port = workerData as MessagePort;
const compiler = createCompiler();

function inform({ type, content, scope }: ToCompiler): object {
  const code = String(content.code ?? "");
  // Jupyter counts code points, and TypeScript counts UTF-16 units.
  const cursor_pos = [...code].slice(0, Number(content.cursor_pos ?? code.length)).join("").length;
  const inCodePoints = (offset: number): number => [...code.slice(0, offset)].length;
  const queries: Pick<Executor, "complete" | "inspect"> = {
    complete: (_, at) => compiler.complete(scope, code, at),
    inspect: (_, at) => compiler.inspect(scope, code, at) ?? compiler.inspect(scope, code, calleeAround(code, at)),
  };
  const handler = new tslab.jupyter.JupyterHandlerImpl(queries as Executor, false);
  switch (type) {
    case "kernel_info_request":
      return {
        protocol_version: PROTOCOL_VERSION,
        implementation: "tslab",
        implementation_version: tslab.version,
        language_info: { ...LANGUAGE_INFO, version: ts.version },
        banner: "TypeScript for Boundary Lab",
        help_links: [],
      };
    case "complete_request": {
      const found = handler.handleComplete({ code, cursor_pos });
      return { ...found, cursor_start: inCodePoints(found.cursor_start), cursor_end: inCodePoints(found.cursor_end) };
    }
    case "inspect_request":
      return handler.handleInspect({ code, cursor_pos, detail_level: 0 });
    case "is_complete_request":
      return handler.handleIsComplete({ code });
    case "comm_info_request":
      return { comms: {} };
    case "history_request":
      return { history: [] };
    default:
      throw new Error(`this kernel does not support ${type}`);
  }
}

function answer(request: ToCompiler): Compilation | Content {
  const isCell = request.type === "execute_request";
  try {
    if (isCell) return { cell: compiler.compile(request.scope, String(request.content.code)) };
    return { status: "ok", ...inform(request) };
  } catch (thrown) {
    return isCell ? { error: describeError(thrown) } : { status: "error", ...describeError(thrown) };
  }
}

port.on("message", (request: ToCompiler) => port.postMessage(answer(request)));
