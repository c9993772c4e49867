import { execFile } from "node:child_process";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { promisify } from "node:util";
import { isolatedJupyter } from "../scripts/jupyter.js";
import { jupyterExecutePath, withoutJupyter } from "../scripts/outside.js";
import { notebooksIn } from "../src/jupyter/executor/lab.js";
import { parseNotebook, serializeNotebook, withoutOutputs } from "../src/jupyter/notebook/nbformat.js";
import { packagePath } from "../src/node/package-path.js";
import * as assert from "./support/assert.js";
import { cli } from "./support/cli.js";
import { tempFolder } from "./support/files.js";
import { notebookText, START_CHILDREN, untilAllEnded } from "./support/kernel.js";
import { suite } from "./support/suite.js";

const test = suite("nbclient", { skip: withoutJupyter });
const lab = tempFolder();
let env;
test.before(() => {
  env = isolatedJupyter(tempFolder());
  for (const folder of ["notebooks", "data", "exercises", "solutions"].filter((name) =>
    existsSync(packagePath(name)),
  )) {
    cpSync(packagePath(folder), join(lab, folder), { recursive: true });
  }
});

const run = (program, ...args) => promisify(execFile)(program, args, { env });
const nbclient = (path) => run(jupyterExecutePath, "--inplace", "--timeout=100", path);
const read = (path) => parseNotebook(readFileSync(path, "utf8"));

// A warning, such as a missing cell id, counts as invalid.
const VALIDATE = `
import json, sys, warnings, nbformat
warnings.simplefilter("error")
for path in sys.argv[1:]:
    nbformat.validate(json.load(open(path, encoding="utf-8")))`;
const REWRITE = "import sys, nbformat; nbformat.write(nbformat.read(sys.argv[1], 4), sys.argv[1])";
const python = (program, ...args) => run(join(dirname(jupyterExecutePath), "python"), "-c", program, ...args);

for (const original of notebooksIn(packagePath("notebooks"))) {
  test(`${basename(original)} is valid, and runs`, async () => {
    const path = join(lab, "notebooks", basename(original));
    writeFileSync(path, serializeNotebook(withoutOutputs(read(original))));
    await nbclient(path);
    await python(VALIDATE, original, path);
    assert.ok(read(path).cells.some(({ outputs }) => outputs?.length > 0));
  });
}

const kernelspec = { name: "boundary-lab", display_name: "TypeScript", language: "typescript" };

test("execute stores what nbclient stores, in the bytes that nbformat would write", async () => {
  const text = notebookText(
    [
      "# Títle 😀\u2028next",
      'import { InputError } from "boundary-lab";\nconsole.log("é");\nInputError.name',
      'import { display } from "tslab"; display.svg("<svg>\\n</svg>"); display.png(Buffer.of(1))',
      { source: 'throw new InputError("meant")', metadata: { tags: ["raises-exception"] } },
      `${START_CHILDREN} void setInterval(() => {}, 1000)`,
    ],
    { kernelspec },
  );
  const folder = tempFolder({ "ours.ipynb": text, "theirs.ipynb": text });
  const [ours, theirs] = [join(folder, "ours.ipynb"), join(folder, "theirs.ipynb")];
  assert.is(cli(["execute", ours]).status, 0);
  await nbclient(theirs);
  await untilAllEnded(folder);
  const results = (path) => read(path).cells.map(({ outputs, execution_count }) => [outputs, execution_count]);
  assert.equal(results(ours), results(theirs));

  const written = readFileSync(ours, "utf8");
  await python(VALIDATE, ours);
  await python(REWRITE, ours);
  assert.is(readFileSync(ours, "utf8"), written);
});

const RUN_OVER = `
import os, sys, nbclient, nbformat
from jupyter_client import AsyncKernelManager
os.chdir(os.path.dirname(sys.argv[1]))
manager = AsyncKernelManager(kernel_name="boundary-lab", transport=sys.argv[2], connection_file="kernel.json")
notebook = nbclient.NotebookClient(nbformat.read(sys.argv[1], 4), km=manager).execute(cleanup_kc=True)
print(notebook.cells[0].outputs[0].data["text/plain"])`;

for (const transport of process.platform === "win32" ? ["tcp"] : ["tcp", "ipc"]) {
  test(`Jupyter can start the kernel on ${transport}`, async () => {
    const cell = 'JSON.parse(require("node:fs").readFileSync(process.argv[2], "utf8")).transport';
    const folder = tempFolder({ "a.ipynb": notebookText([cell], { kernelspec }) });
    assert.is((await python(RUN_OVER, join(folder, "a.ipynb"), transport)).stdout.trim(), transport);
  });
}

test("a type error fails the run", async () => {
  const folder = tempFolder({ "a.ipynb": notebookText(['const n: number = "one"'], { kernelspec }) });
  await assert.rejects(nbclient(join(folder, "a.ipynb")), "not assignable to type 'number'");
});

test.run();
