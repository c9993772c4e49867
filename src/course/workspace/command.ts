// npx looks for a command in the node_modules/.bin of the current folder and those above it, and then in the registry.
import { existsSync, lstatSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { writeWhole } from "../../node/files/write.js";
import { realStepsWithin } from "./confine.js";
import { placeIn, readIfPresent } from "./installed.js";

const COMMAND = "node_modules/.bin/boundary-lab";

/** Makes `npx boundary-lab` in a workspace mean the package in `source`, where npx would not find that by itself. */
export function provideCommand(root: string, source: string): void {
  const project = basename(dirname(source)) === "node_modules" ? dirname(dirname(source)) : source;
  const isFound = realStepsWithin(project, root) && existsSync(join(project, "package.json"));
  const isNpms = existsSync(join(root, "node_modules", "boundary-lab"));
  const present = lstatSync(join(root, COMMAND), { throwIfNoEntry: false });
  if (isNpms || present?.isSymbolicLink() || (isFound && !present)) return;

  const main = pathToFileURL(join(source, "dist", "src", "cli", "main.js"));
  const scripts = {
    [COMMAND]: `#!/usr/bin/env node
// "boundary-lab open" writes this file, so that npx finds the lab from this workspace.
const main = new URL(${JSON.stringify(main)});
if (require("node:fs").existsSync(main)) import(main);
else {
  console.error("Boundary Lab has moved since this workspace was last opened. Open it again, and then retry.");
  process.exitCode = 2;
}
`,
    [`${COMMAND}.cmd`]: '@node "%~dp0boundary-lab" %*\r\n',
  };
  for (const [path, text] of Object.entries(scripts)) {
    const file = placeIn(root, path);
    if (readIfPresent(file)?.toString() !== text) writeWhole(file, text, { mode: 0o755 });
  }
}
