import { Console } from "node:console";
import { StringDecoder } from "node:string_decoder";
import type { Content, FromCells } from "./bridge.js";
import { tslab } from "./tslab.js";

/** A loop that prints for ever must not exhaust the kernel's memory, or the browser's. */
const MAX_CHARACTERS_PER_CELL = 16_000_000;

/** Sends all that cells print or display to the notebook, in order. */
export function captureOutput(post: (message: FromCells) => void): { beginCell(): void } {
  let room = MAX_CHARACTERS_PER_CELL;
  const write = (name: "stdout" | "stderr", text: string): void => {
    if (room < 0 || text === "") return;
    post({ kind: "stream", name, text: text.slice(0, room) });
    room -= text.length;
    if (room < 0)
      post({ kind: "stream", name: "stderr", text: "\nThis cell printed too much; the rest is not shown.\n" });
  };
  for (const name of ["stdout", "stderr"] as const) {
    const decoder = new StringDecoder();
    process[name].write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
      write(name, typeof chunk === "string" ? chunk : decoder.write(chunk));
      const callback = rest.at(-1);
      if (typeof callback === "function") process.nextTick(callback);
      return true;
    };
  }
  // Stored output must not depend on whether the kernel was started from a colour terminal.
  Object.assign(console, new Console({ stdout: process.stdout, stderr: process.stderr, colorMode: false }));

  // Copying through JSON throws here, in the cell, for data that could not be sent.
  const send = (type: string, content: Content): void =>
    post({ kind: "output", type, content: JSON.parse(JSON.stringify(content)) });
  const display = (data: Record<string, string>): void => send("display_data", { data, metadata: {}, transient: {} });
  Object.assign(globalThis, { [Symbol.for("boundary-lab.display")]: display });
  Object.assign(tslab.jupyter, {
    lastWriteDisplayData: (content: Content, update: boolean) =>
      send(update ? "update_display_data" : "display_data", content),
  });

  return {
    beginCell() {
      room = MAX_CHARACTERS_PER_CELL;
    },
  };
}
