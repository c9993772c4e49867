import { copyFileSync, readdirSync, rmSync } from "node:fs";
import { builtFile } from "../../src/course/chapters/ch25/reference.js";
import { packagePath } from "../../src/node/package-path.js";
import type { BuildStep } from "../build-step.js";

const TARGET = "src/course/chapters/ch25/target";
const REFERENCE = "solutions/ch25.ts";

/** Chapter 25 shows the very code that it runs, and runs the very solution that it shows. */
export default {
  builds: "chapter 25's listings and reference agent",
  inputs: [TARGET, REFERENCE],
  async run(): Promise<void> {
    const { build } = await import("esbuild");
    rmSync(builtFile("."), { recursive: true, force: true });
    await build({
      entryPoints: [packagePath(REFERENCE)],
      outfile: builtFile("reference.cjs"),
      format: "cjs",
      target: "node20",
    });
    for (const name of readdirSync(packagePath(TARGET)))
      copyFileSync(packagePath(TARGET, name), builtFile(`${name}.txt`));
  },
} satisfies BuildStep;
