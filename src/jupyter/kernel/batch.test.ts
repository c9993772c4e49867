import * as assert from "../../../test/support/assert.js";
import { tempFolder } from "../../../test/support/files.js";
import { runCell } from "../../../test/support/kernel.js";
import { suite } from "../../../test/support/suite.js";
import { batchFlag } from "./batch.js";
import { startKernel } from "./process.js";

const test = suite("batch kernel");

test("it preloads only what its cells will want", () => {
  assert.is(batchFlag(["1 + 1"]), "--batch=");
  assert.is(batchFlag(['import { show } from "boundary-lab"', "show(report)"]), "--batch=boundary-lab,vega,vega-lite");
});

test("it checks types as strictly as any other", async () => {
  const batch = ['import { readInput } from "boundary-lab"; readInput(1)', 'process.cwd("x")', "[1].map(Math.sqrt)"];
  const kernel = await startKernel({ cwd: tempFolder(), batch });
  const running = Promise.all(batch.map((code) => runCell(kernel, code, { stop_on_error: false })));
  const results = await running.finally(kernel.stop);
  assert.equal(
    results.map(({ ename, value }) => ename ?? value),
    ["CompileError", "CompileError", "[ 1 ]"],
  );
});

test.run();
