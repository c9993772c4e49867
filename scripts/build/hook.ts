import { packagePath } from "../../src/input/package-path.js";
import type { BuildStep } from "../build-step.js";

/** Loading a hundred modules one by one would take longer than judging. */
export default {
  builds: "the hook",
  inputs: ["src"],
  async run(): Promise<void> {
    const { build } = await import("esbuild");
    await build({
      entryPoints: [packagePath("src", "guard", "hook-main.ts")],
      outfile: packagePath("dist", "bundles", "hook", "main.js"),
      bundle: true,
      minify: true,
      platform: "node",
      format: "esm",
      target: "node20",
      mainFields: ["module", "main"],
    });
  },
} satisfies BuildStep;
