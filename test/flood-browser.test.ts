import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { withoutChromium } from "../scripts/outside.js";
import { LIMITS } from "../src/jupyter/kernel/allowance.js";
import * as assert from "./support/assert.js";
import { launchChromium } from "./support/browser.js";
import { notebookText } from "./support/kernel.js";
import { chooseMenu, codeCells, openDocument, openLabPage, startLab } from "./support/lab.js";
import { suite } from "./support/suite.js";

const test = suite("endless output in a browser", { skip: withoutChromium, seconds: 300 });

test("the page shows that the output was cut, and then the interrupt", async () => {
  const [browser, lab] = await Promise.all([launchChromium(), startLab()]);
  try {
    const kernelspec = { name: "boundary-lab", display_name: "TypeScript", language: "typescript" };
    const text = notebookText(["let i = 0; while (true) console.log(i++)"], { kernelspec });
    writeFileSync(join(lab.cwd, "my-lab", "flood.ipynb"), text);
    const { page } = await openLabPage(browser, lab);
    const outputs = (await openDocument(page, "flood.ipynb")).locator(".jp-OutputArea-output");
    await chooseMenu(page, "Run", "Run All Cells");
    await outputs.getByText("Output cut").waitFor();
    await chooseMenu(page, "Kernel", "Interrupt Kernel");
    await outputs.getByText("Interrupted").waitFor();

    const [{ outputs: kept }] = await codeCells(page);
    assert.equal(
      kept.map(({ name, ename }) => name ?? ename),
      ["stdout", "stderr", "Interrupted"],
    );
    assert.is(kept[0].text.trimEnd().split("\n").length, LIMITS.lines);
  } finally {
    await Promise.all([browser.close(), lab.stop()]);
  }
});

test.run();
