import { rmSync } from "node:fs";
import { join } from "node:path";
import type { BuildOptions } from "esbuild";
import { packagePath } from "../src/input/package-path.js";
import { writeWhole } from "../src/input/write.js";
import { thirdPartyLicences } from "./lab/licences.js";

/** Bundles a command into dist/bundles/<name>, with the licences of the packages that it takes in. */
export async function bundleCommand(name: string, entry: string, options: BuildOptions): Promise<void> {
  const { build } = await import("esbuild");
  const outdir = packagePath("dist", "bundles", name);
  rmSync(outdir, { recursive: true, force: true });
  const { metafile } = await build({
    absWorkingDir: packagePath(),
    entryPoints: { main: entry },
    outdir,
    bundle: true,
    minify: true,
    platform: "node",
    target: "node20",
    mainFields: ["module", "main"],
    ...options,
    metafile: true,
  });
  const files = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
  const notices = thirdPartyLicences(`Boundary Lab's ${name} command holds code from these packages.`, files);
  writeWhole(join(outdir, "third-party-licences.txt"), notices);
}
