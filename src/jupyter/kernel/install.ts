import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { writeWhole } from "../../node/files/write.js";
import { KERNEL_NAME, KERNEL_SPEC } from "./spec.js";

/** Registers the kernel under an installation prefix, or else for the current user. Returns its folder. */
export function installKernel(prefix?: string): string {
  const data = prefix === undefined ? userDataFolder() : join(prefix, "share", "jupyter");
  const folder = resolve(data, "kernels", KERNEL_NAME);
  writeWhole(join(folder, "kernel.json"), `${JSON.stringify(KERNEL_SPEC, null, 2)}\n`);
  return folder;
}

/** What `jupyter --data-dir` prints. */
function userDataFolder(): string {
  const { JUPYTER_DATA_DIR, APPDATA, XDG_DATA_HOME } = process.env;
  if (JUPYTER_DATA_DIR) return JUPYTER_DATA_DIR;
  if (process.platform === "darwin") return join(homedir(), "Library", "Jupyter");
  if (process.platform === "win32") return APPDATA ? join(APPDATA, "jupyter") : join(homedir(), ".jupyter", "data");
  return join(XDG_DATA_HOME || join(homedir(), ".local", "share"), "jupyter");
}
