import { packagePath } from "../../src/input/package-path.js";
import { writeWhole } from "../../src/input/write.js";
import type { BuildStep } from "../build-step.js";
import { thirdPartyLicences } from "../lab/licences.js";

/** Loading a hundred modules one by one would take longer than judging. */
export default {
  builds: "the hook",
  inputs: ["src", "scripts/lab"],
  async run(): Promise<void> {
    const { build } = await import("esbuild");
    const { metafile } = await build({
      absWorkingDir: packagePath(),
      entryPoints: [packagePath("src", "guard", "hook-main.ts")],
      outfile: packagePath("dist", "bundles", "hook", "main.js"),
      bundle: true,
      minify: true,
      platform: "node",
      format: "esm",
      target: "node20",
      mainFields: ["module", "main"],
      metafile: true,
    });
    const files = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
    writeWhole(
      packagePath("dist", "bundles", "hook", "third-party-licences.txt"),
      thirdPartyLicences("Boundary Lab's hook holds code from these packages.", files),
    );
  },
} satisfies BuildStep;
