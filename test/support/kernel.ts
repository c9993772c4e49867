import { readFileSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { ask } from "../../src/jupyter/kernel/ask.js";
import { createMessage } from "../../src/jupyter/kernel/wire.js";

/** Runs a cell. `onOutput` hears each published message as it comes. */
export async function runCell(kernel, code, { onOutput = (_message) => {}, ...content } = {}) {
  const messages = [];
  const reply = await ask(kernel, createMessage("execute_request", { code, ...content }), (message) => {
    messages.push(message);
    onOutput(message);
  });
  const ofType = (type) => messages.filter(({ header }) => header.msg_type === type).map(({ content }) => content);
  return {
    ...reply.content,
    messages,
    types: messages.map(({ header }) => header.msg_type),
    printed: ofType("stream")
      .map(({ text }) => text)
      .join(""),
    value: ofType("execute_result")[0]?.data["text/plain"],
  };
}

/** A notebook's text. A source that starts with "# " is Markdown; an object is spread over a code cell. */
export function notebookText(sources, metadata = {}) {
  const cells = sources.map((source, index) => {
    const common = { id: `cell-${index}`, metadata: {}, source };
    if (typeof source === "string" && source.startsWith("# ")) return { cell_type: "markdown", ...common };
    return {
      cell_type: "code",
      ...common,
      execution_count: null,
      outputs: [],
      ...(typeof source === "object" && source),
    };
  });
  return JSON.stringify({ nbformat: 4, nbformat_minor: 5, metadata, cells });
}

/** Cell code that starts two lasting processes, one of them detached, and writes all three ids to `pids.json`. */
export const START_CHILDREN = `
  import { spawn } from "node:child_process";
  import { renameSync, writeFileSync } from "node:fs";
  const lasting = ["-e", "setTimeout(() => {}, 200_000)"];
  const children = [false, true].map((detached) => spawn(process.execPath, lasting, { detached, stdio: "ignore" }).pid);
  writeFileSync("pids.part", JSON.stringify([process.pid, ...children]));
  renameSync("pids.part", "pids.json");
`;

export async function until(condition, what) {
  for (const deadline = Date.now() + 60_000; !condition(); await delay(25)) {
    if (Date.now() > deadline) throw new Error(`gave up waiting for ${what}`);
  }
}

function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // A container's first process may never collect the dead.
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

/** Waits for the processes that `START_CHILDREN` recorded in `folder` to end. */
export function untilAllEnded(folder) {
  const pids = JSON.parse(readFileSync(`${folder}/pids.json`, "utf8"));
  return until(() => !pids.some(isRunning), `the processes ${pids} to end`);
}
