import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "esbuild";
import { packagePath } from "../../src/input/package-path.js";
import { writeWhole } from "../../src/input/write.js";
import type { BuildStep } from "../build-step.js";
import { thirdPartyLicences } from "../lab/licences.js";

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
  inputs: ["src", "scripts/lab"],
  async run(): Promise<void> {
    const { build } = await import("esbuild");
    const outdir = packagePath("dist", "bundles", "audit");
    rmSync(outdir, { recursive: true, force: true });
    const { metafile } = await build({
      absWorkingDir: packagePath(),
      entryPoints: { main: packagePath("src", "cli", "run-audit.ts") },
      outdir,
      bundle: true,
      splitting: true,
      minify: true,
      external: ["ajv", "ajv-formats", "cli-progress", "vega", "vega-lite", "write-file-atomic"],
      plugins: [sharedErrors],
      platform: "node",
      format: "esm",
      target: "node20",
      mainFields: ["module", "main"],
      metafile: true,
    });
    const files = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
    writeWhole(
      join(outdir, "third-party-licences.txt"),
      thirdPartyLicences("Boundary Lab's audit command holds code from these packages.", files),
    );
  },
} satisfies BuildStep;
