import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import * as assert from "../../test/support/assert.js";
import { suite } from "../../test/support/suite.js";

const test = suite("what rules import");

async function shellFilesReached(...modules) {
  const entryPoints = modules.map((module) => fileURLToPath(new URL(module, import.meta.url)));
  const { metafile } = await build({ entryPoints, bundle: true, write: false, metafile: true, outdir: "unused" });
  return Object.keys(metafile.inputs).filter((file) => /\/(?:shell|programs|unbash)\//.test(file));
}

test("checking and matching rules reaches neither the shell interpreter nor its parser", async () => {
  const modules = ["rules", "problems", "unreachable", "match", "describe", "trace", "effect", "outcome"];
  assert.equal(await shellFilesReached(...modules.map((name) => `./${name}.js`)), []);
  assert.not.equal(await shellFilesReached("./action.js"), []);
});

test.run();
