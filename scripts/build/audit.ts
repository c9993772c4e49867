import type { Plugin } from "esbuild";
import { packagePath } from "../../src/input/package-path.js";
import type { BuildStep } from "../build-step.js";
import { bundleCommand } from "../bundle.js";

/** The program recognises an `InputError` by its class, so the bundle must not have a copy of its own. */
const sharedErrors: Plugin = {
  name: "shared-errors",
  setup(build) {
    build.onResolve({ filter: /^(?:\.|.*\/input)\/error\.js$/ }, ({ path, resolveDir }) =>
      path.includes("input") || resolveDir === packagePath("src", "input")
        ? { path: "../../src/input/error.js", external: true }
        : undefined,
    );
  },
};

/** Loading its modules one by one would take as long as auditing several hundred logs. */
export default {
  builds: "the audit command",
  inputs: ["src", "scripts"],
  async run(): Promise<void> {
    await bundleCommand("audit", packagePath("src", "cli", "run-audit.ts"), {
      format: "esm",
      splitting: true,
      external: ["ajv", "ajv-formats", "cli-progress", "vega", "vega-lite", "write-file-atomic"],
      plugins: [sharedErrors],
    });
  },
} satisfies BuildStep;
