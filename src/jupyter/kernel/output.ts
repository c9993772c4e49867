import { Console } from "node:console";
import { StringDecoder } from "node:string_decoder";
import { createAllowance } from "./allowance.js";
import type { FromCells } from "./bridge.js";
import { paceUpdates } from "./display-updates.js";
import { tslab } from "./tslab.js";

type StreamName = "stdout" | "stderr";

interface Display {
  data: Record<string, unknown>;
  metadata: object;
  transient?: { display_id?: string };
}

type Size = Record<"markup" | "images", number>;

const NO_SIZE: Size = { markup: 0, images: 0 };

export interface CapturedOutput {
  /** Renews the allowance. Whatever timers show after a cell has ended counts against that cell's. */
  beginCell(): void;
  endCell(): void;
}

/** Sends what cells print or display to the notebook, in order. The excess is dropped here, before any queue. */
export function captureOutput(post: (message: FromCells) => void): CapturedOutput {
  let allowance = createAllowance();
  /** The stream that the cell's last output belongs to. More of it makes no new output. */
  let openStream: StreamName | undefined;
  /** For each display that can be updated, the greatest size it has had. */
  const sizes = new Map<string, Size>();
  const postDisplay = (type: string, json: string): void => post({ kind: "output", type, content: JSON.parse(json) });
  const updates = paceUpdates((json) => postDisplay("update_display_data", json));

  function postNotices(): void {
    const text = allowance.newNotices();
    if (text === "") return;
    post({ kind: "stream", name: "stderr", text });
    openStream = undefined;
  }

  function write(name: StreamName, whole: string): void {
    if (whole === "" || !allowance.take("outputs", 0)) return;
    const text = allowance.takeText(whole);
    if (text !== "" && allowance.take("outputs", name === openStream ? 0 : 1)) {
      post({ kind: "stream", name, text });
      openStream = name;
    }
    postNotices();
  }

  /** Takes room for what `size` adds to `before`, and returns the size that is now paid for. */
  function grow(before: Size, size: Size): Size | undefined {
    const fits = (kind: keyof Size): boolean =>
      size[kind] <= before[kind] || allowance.take(kind, size[kind] - before[kind]);
    if (!fits("markup") || !fits("images")) return undefined;
    return { markup: Math.max(before.markup, size.markup), images: Math.max(before.images, size.images) };
  }

  function display(content: Display, isUpdate: boolean): void {
    // This throws here, in the cell, for data that could not be sent.
    const json = JSON.stringify(content);
    const id = content.transient?.display_id;
    const before = isUpdate ? sizes.get(id ?? "") : allowance.take("outputs", 1) && NO_SIZE;
    const size = before && grow(before, sizeOf(content));
    postNotices();
    if (!size) return;
    if (id) sizes.set(id, size);
    if (id && isUpdate) updates.offer(id, json);
    else {
      postDisplay("display_data", json);
      openStream = undefined;
    }
  }

  redirectStreams(write);
  Object.assign(globalThis, {
    [Symbol.for("boundary-lab.display")]: (data: Display["data"]) =>
      display({ data, metadata: {}, transient: {} }, false),
  });
  Object.assign(tslab.jupyter, { lastWriteDisplayData: display });

  return {
    beginCell() {
      allowance = createAllowance();
      openStream = undefined;
    },
    endCell: updates.flush,
  };
}

/** The page renders only one of a display's forms, so the largest counts. */
function sizeOf({ data }: Display): Size {
  const size = { ...NO_SIZE };
  for (const [type, value] of Object.entries(data)) {
    const kind = type.startsWith("image/") || type === "application/pdf" ? "images" : "markup";
    size[kind] = Math.max(size[kind], (typeof value === "string" ? value : JSON.stringify(value ?? null)).length);
  }
  return size;
}

function redirectStreams(write: (name: StreamName, text: string) => void): void {
  for (const name of ["stdout", "stderr"] as const) {
    const decoder = new StringDecoder();
    process[name].write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
      write(name, typeof chunk === "string" ? chunk : decoder.write(chunk));
      const callback = rest.at(-1);
      if (typeof callback === "function") process.nextTick(callback);
      return true;
    };
  }
  const notebookConsole = new Console({
    stdout: process.stdout,
    stderr: process.stderr,
    // Stored output must not depend on whether the kernel was started from a colour terminal.
    colorMode: false,
    // To ignore errors it would pass a callback with each write, and a loop that spins would pile those up.
    ignoreErrors: false,
  });
  Object.assign(console, notebookConsole);
}
