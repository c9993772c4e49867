import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { packagePath } from "../src/node/package-path.js";

/** Installs the kernel under `folder`, and returns an environment in which Jupyter looks and writes nowhere else. */
export function isolatedJupyter(folder: string): NodeJS.ProcessEnv {
  execFileSync(process.execPath, [
    packagePath("dist", "src", "cli", "main.js"),
    "kernel",
    "install",
    "--prefix",
    folder,
  ]);
  return {
    ...process.env,
    JUPYTER_PATH: join(folder, "share", "jupyter"),
    JUPYTER_CONFIG_DIR: join(folder, "config"),
    JUPYTER_DATA_DIR: join(folder, "data"),
    JUPYTER_RUNTIME_DIR: join(folder, "runtime"),
    IPYTHONDIR: join(folder, "ipython"),
  };
}
