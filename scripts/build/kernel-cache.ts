import { execFileSync } from "node:child_process";
import { packagePath } from "../../src/node/package-path.js";
import type { BuildStep } from "../build-step.js";

export default {
  builds: "the kernel's code cache",
  inputs: ["scripts/save-kernel-cache.ts", "src/jupyter/kernel/tslab.ts"],
  async run(): Promise<void> {
    // The kernel's compiler changes the process that it is loaded in, so it gets one of its own.
    execFileSync(process.execPath, [packagePath("dist", "scripts", "save-kernel-cache.js")]);
  },
} satisfies BuildStep;
