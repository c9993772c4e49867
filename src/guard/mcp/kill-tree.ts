import { spawnSync } from "node:child_process";

/** Signals a process that leads its own group, and all that it started: `npx` is never the server itself. */
export function killTree(pid: number, signal: "SIGTERM" | "SIGKILL"): void {
  try {
    if (process.platform === "win32") spawnSync("taskkill", ["/pid", String(pid), "/T", "/F"], { windowsHide: true });
    else process.kill(-pid, signal);
  } catch {
    // They have all ended already.
  }
}
