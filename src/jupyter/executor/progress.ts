import { counted } from "../../core/text/printable.js";
import { isRunnable } from "./cells.js";
import type { Target } from "./select.js";

export interface Progress {
  started(target: Target): void;
  cellDone(target: Target): void;
  close(): void;
}

const cellCount = ({ notebook }: Target): number => notebook.cells.filter(isRunnable).length;

/** A bar for each notebook on a terminal. Anywhere else, a line as each one starts. */
export async function showProgress(targets: readonly Target[], inform: (line: string) => void): Promise<Progress> {
  if (!process.stderr.isTTY) {
    return {
      started: (target) => inform(`Running ${target.name} (${counted(cellCount(target), "code cell")})…`),
      cellDone() {},
      close() {},
    };
  }
  const { MultiBar, Presets } = await import("cli-progress");
  const format = "{bar} {value}/{total} cells  {name}";
  const display = new MultiBar({ format, barsize: 20, clearOnComplete: true, linewrap: true }, Presets.shades_classic);
  const bars = new Map(targets.map((target) => [target, display.create(cellCount(target), 0, { name: target.name })]));
  return { started() {}, cellDone: (target) => bars.get(target)?.increment(), close: () => display.stop() };
}
