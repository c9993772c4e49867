import { execFileSync } from "node:child_process";
import ts from "typescript";
import { startKernel } from "../src/jupyter/kernel/process.js";
import * as assert from "./support/assert.js";
import { tempFile, tempFolder } from "./support/files.js";
import { runCell } from "./support/kernel.js";
import { generateProgram } from "./support/programs.js";
import { suite } from "./support/suite.js";

const test = suite("cells as one program");
const SEEDS = process.env.PROGRAM_SEEDS?.split(",").map(Number) ?? [1, 2, 3, 4];

/** What Node prints for the cells as one module, compiled by the project's TypeScript and not by the kernel's. */
function printedByProgram(cells) {
  const compilerOptions = { target: ts.ScriptTarget.ES2022, module: ts.ModuleKind.ES2022 };
  const { outputText } = ts.transpileModule(`${cells.join("\n")}\nexport {};`, { compilerOptions });
  const env = { ...process.env, FORCE_COLOR: "0" };
  return execFileSync(process.execPath, [tempFile("program.mjs", outputText)], { encoding: "utf8", env });
}

async function printedByCells(cells) {
  const kernel = await startKernel({ cwd: tempFolder(), batch: cells });
  const results = await Promise.all(cells.map((code) => runCell(kernel, code))).finally(kernel.stop);
  for (const [index, { status, evalue }] of results.entries()) assert.ok(status === "ok", `${evalue}\n${cells[index]}`);
  return results.map(({ printed }) => printed).join("");
}

for (const seed of SEEDS) {
  test(`random program ${seed} prints the same in cells as in one module`, async () => {
    const cells = generateProgram(seed);
    const expected = printedByProgram(cells);
    assert.ok(cells.length > 30 && expected.split("\n").length > 30);
    assert.equal((await printedByCells(cells)).split("\n"), expected.split("\n"));
  });
}

test.run();
