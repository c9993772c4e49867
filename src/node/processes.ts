import { ChildProcess, spawnSync } from "node:child_process";

/** Signals each process and whatever it started. One that has already ended is no fault. */
export function killTrees(leaders: readonly number[], signal: NodeJS.Signals = "SIGKILL"): void {
  for (const pid of leaders) {
    try {
      if (process.platform === "win32") spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"], { windowsHide: true });
      else process.kill(-pid, signal);
    } catch {}
  }
}

/** Calls back with the live children that lead a process group of their own, whenever these change. */
export function watchDetachedChildren(onChange: (pids: number[]) => void): void {
  const live = new Set<number>();
  // Every asynchronous spawn passes here. The public events come too late for a cell that goes on to spin.
  const prototype = ChildProcess.prototype as ChildProcess & { spawn(options: { detached?: boolean }): unknown };
  const { spawn } = prototype;
  prototype.spawn = function (options) {
    const result = spawn.call(this, options);
    const { pid } = this;
    if (options.detached && pid !== undefined) {
      onChange([...live.add(pid)]);
      this.once("exit", () => {
        live.delete(pid);
        onChange([...live]);
      });
    }
    return result;
  };
}
