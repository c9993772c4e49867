import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { EXIT_FOUND } from "../src/cli/output.js";
import { packagePath } from "../src/input/package-path.js";
import { writeWhole } from "../src/input/write.js";
import { thirdPartyLicences } from "./lab/licences.js";

/** A run that calls most of a command's functions. */
interface TypicalRun {
  args?: string[];
  input?: string;
}

/** Bundles a command into dist/bundles/<name>, with its bytecode and the licences of the packages that it takes in. */
export async function bundleCommand(
  name: string,
  entry: string,
  typical: TypicalRun,
  external: string[] = [],
): Promise<void> {
  const { build } = await import("esbuild");
  const outdir = packagePath("dist", "bundles", name);
  rmSync(outdir, { recursive: true, force: true });
  const { metafile } = await build({
    absWorkingDir: packagePath(),
    entryPoints: [entry],
    outfile: join(outdir, "main.cjs"),
    bundle: true,
    minify: true,
    platform: "node",
    target: "node20",
    format: "cjs",
    supported: { "dynamic-import": false },
    mainFields: ["module", "main"],
    banner: { js: '(function (require, bundleUrl) { "use strict";' },
    footer: { js: "})" },
    define: { "import.meta.url": "bundleUrl" },
    external,
    metafile: true,
  });
  const files = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
  const notices = thirdPartyLicences(`Boundary Lab's ${name} command holds code from these packages.`, files);
  writeWhole(join(outdir, "third-party-licences.txt"), notices);

  const { args = [], input = "" } = typical;
  const saver = packagePath("dist", "scripts", "save-bytecode.js");
  const { status, stderr } = spawnSync(process.execPath, [saver, name, ...args], { input });
  if (status !== 0 && status !== EXIT_FOUND) throw new Error(`The bundled ${name} command failed:\n${stderr}`);
}
