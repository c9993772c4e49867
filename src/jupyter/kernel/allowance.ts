// A loop that prints for ever must not exhaust the kernel's memory or jam the page. The limits count output and not
// time, so that a notebook is cut at the same place in every run.
import type { CellError } from "./bridge.js";

export const LIMITS = {
  /** Of plain text, which the page lays out line by line. */
  characters: 500_000,
  lines: 20_000,
  /** Each write is a message between threads, however short it is. */
  writes: 100_000,
  /** Displays, and runs of writes to one stream. Each is a message to the page. */
  outputs: 1000,
  /** Characters of HTML, Markdown and the like, which the page must lay out too. */
  markup: 1_000_000,
  /** Characters of images, which cost the page little. */
  images: 16_000_000,
} as const;

type Limit = keyof typeof LIMITS;

const UNITS: Record<Limit, string> = {
  characters: "characters of text",
  lines: "lines of text",
  writes: "separate writes",
  outputs: "separate outputs",
  markup: "characters of tables and other rich text",
  images: "characters of images",
};

/** What one cell may still show. */
export interface Allowance {
  /** As much of the text as may be shown. */
  takeText(text: string): string;
  /** Whether there was room. Once there was not, there never is again. */
  take(limit: Limit, amount: number): boolean;
  /** What to tell the learner, once for each limit that has been passed. */
  newNotices(): string;
}

export function createAllowance(): Allowance {
  const room: Record<Limit, number> = { ...LIMITS };
  let notices = "";

  function take(limit: Limit, amount: number): boolean {
    if (room[limit] < 0) return false;
    room[limit] -= amount;
    if (room[limit] >= 0) return true;
    notices += `\nOutput cut: a cell can show ${LIMITS[limit].toLocaleString("en-US")} ${UNITS[limit]}; the rest is not shown.\n`;
    return false;
  }

  function takeText(text: string): string {
    if (room.characters < 0 || room.lines < 0 || !take("writes", 1)) return "";
    const fitting = text.slice(0, room.characters);
    let end = 0;
    while (end < fitting.length) {
      if (room.lines === 0 && !take("lines", 1)) return text.slice(0, end);
      end = fitting.indexOf("\n", end) + 1;
      if (end === 0) break;
      room.lines--;
    }
    // Half of a surrogate pair is not text, and Jupyter could not save it.
    return take("characters", text.length) ? text : fitting.replace(/[\uD800-\uDBFF]$/, "");
  }

  function newNotices(): string {
    const taken = notices;
    notices = "";
    return taken;
  }

  return { take, takeText, newNotices };
}

/** A cell's value or error is shown whatever it has printed, so it has an allowance of its own. */
export function clipText(text: string): string {
  const allowance = createAllowance();
  return allowance.takeText(text) + allowance.newNotices().trimEnd();
}

export function clipError({ ename, evalue, traceback }: CellError): CellError {
  const allowance = createAllowance();
  const shown = traceback.map(allowance.takeText).filter((line, index) => line !== "" || traceback[index] === "");
  const notice = allowance.newNotices().trim();
  return { ename: clipText(ename), evalue: clipText(evalue), traceback: notice ? [...shown, notice] : shown };
}
