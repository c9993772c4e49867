import { readFileSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../../src/node/package-path.js";

/** What the build reads in a package.json. */
export interface Package {
  folder: string;
  name: string;
  version: string;
  author?: string | { name: string };
  license?: string;
  /** The older form of `license`. */
  licenses?: { type: string }[];
  styleModule?: string;
  jupyterlab?: { schemaDir?: string; themePath?: string };
}

export function readPackage(folder: string): Package {
  return { ...JSON.parse(readFileSync(join(folder, "package.json"), "utf8")), folder };
}

/** The parts of JupyterLab that the lab offers: each development dependency that is one of its extensions. */
export function extensionPackages(): Package[] {
  const { devDependencies } = JSON.parse(readFileSync(packagePath("package.json"), "utf8"));
  return Object.keys(devDependencies)
    .filter((name) => /^@jupyterlab\/.+-extension$/.test(name))
    .map((name) => readPackage(packagePath("node_modules", name)));
}
