import { messageOf } from "../input/error.js";
import type { Content, Reply, ToProtocol } from "./bridge.js";
import { createCellRunner } from "./cells.js";
import { createCompiler } from "./compiler.js";
import { captureOutput } from "./output.js";
import { filesReadSinceLastCall } from "./reads.js";
import { calleeAround } from "./rewrite.js";
import { LANGUAGE_INFO } from "./spec.js";
import { ts, tslab } from "./tslab.js";
import { type JupyterMessage, PROTOCOL_VERSION } from "./wire.js";

export interface RequestHandler {
  answer(request: JupyterMessage): Promise<Reply>;
  interrupt(): void;
}

/** Answers shell requests on the main thread. */
export function createRequestHandler(post: (message: ToProtocol) => void, compiling: Int32Array): RequestHandler {
  const compiler = createCompiler(compiling);
  const output = captureOutput(post);
  const cells = createCellRunner(compiler);
  const editor = new tslab.jupyter.JupyterHandlerImpl(cells.executor, false);

  async function execute({ content, metadata }: JupyterMessage): Promise<Reply> {
    const wantsReads = metadata.report_files_read === true;
    if (wantsReads) filesReadSinceLastCall();
    output.beginCell();
    const { text, error } = await cells.run(String(content.code ?? ""));
    if (!content.silent && error) output.send("error", { ...error });
    if (!content.silent && text !== undefined)
      output.send("execute_result", { data: { "text/plain": text }, metadata: {} });
    return {
      content: error ? { status: "error", ...error } : { status: "ok", payload: [], user_expressions: {} },
      metadata: wantsReads ? { files_read: filesReadSinceLastCall() } : {},
    };
  }

  function inform({ header, content }: JupyterMessage): Content {
    const code = String(content.code ?? "");
    // Jupyter counts code points, and TypeScript counts UTF-16 units.
    const cursor_pos = [...code].slice(0, Number(content.cursor_pos ?? code.length)).join("").length;
    const inCodePoints = (offset: number): number => [...code.slice(0, offset)].length;
    switch (header.msg_type) {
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
        const found = editor.handleComplete({ code, cursor_pos });
        return { ...found, cursor_start: inCodePoints(found.cursor_start), cursor_end: inCodePoints(found.cursor_end) };
      }
      case "inspect_request": {
        const inspect = (at: number) => editor.handleInspect({ code, cursor_pos: at, detail_level: 0 });
        const direct = inspect(cursor_pos);
        return { ...(direct.found ? direct : inspect(calleeAround(code, cursor_pos))) };
      }
      case "is_complete_request":
        return { ...editor.handleIsComplete({ code }) };
      case "comm_info_request":
        return { comms: {} };
      case "history_request":
        return { history: [] };
      default:
        throw new Error(`this kernel does not support ${header.msg_type}`);
    }
  }

  return {
    interrupt: cells.interrupt,
    async answer(request) {
      try {
        if (request.header.msg_type === "execute_request") return await execute(request);
        return { content: { status: "ok", ...inform(request) } };
      } catch (error) {
        return { content: { status: "error", ename: "KernelError", evalue: messageOf(error), traceback: [] } };
      }
    },
  };
}
