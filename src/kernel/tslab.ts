// Loads tslab's modules, and the fork of TypeScript that they compile cells with.
import { createRequire } from "node:module";
import type TypeScript from "@tslab/typescript-for-tslab";

const require = createRequire(import.meta.url);
const forkPath = createRequire(require.resolve("tslab")).resolve("@tslab/typescript-for-tslab");

/** The fork's own exports are read-only. tslab gets this copy in their place, so that its functions can be wrapped. */
export const ts: typeof TypeScript = { ...require(forkPath) };
Object.assign(require.cache[forkPath] ?? {}, { exports: ts });

export const tslab = {
  converter: require("tslab/dist/converter.js") as typeof import("tslab/dist/converter.js"),
  executor: require("tslab/dist/executor.js") as typeof import("tslab/dist/executor.js"),
  jupyter: require("tslab/dist/jupyter.js") as typeof import("tslab/dist/jupyter.js"),
  version: require("tslab/package.json").version as string,
};
