import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as assert from "./support/assert.js";
import { cli } from "./support/cli.js";
import { tempFile, tempFolder } from "./support/files.js";
import { suite } from "./support/suite.js";

const test = suite("kernel install");

test("it writes a kernelspec under the prefix, whose programs exist", () => {
  const prefix = tempFolder();
  const folder = join(prefix, "share", "jupyter", "kernels", "boundary-lab");
  assert.match(cli(["kernel", "install", "--prefix", "."], { cwd: prefix }).stdout, folder);
  const { argv, language, interrupt_mode } = JSON.parse(readFileSync(join(folder, "kernel.json"), "utf8"));
  assert.equal([language, interrupt_mode, argv.at(-1)], ["typescript", "message", "{connection_file}"]);
  assert.ok(existsSync(argv[0]) && existsSync(argv.at(-2)));
});

test("without a prefix it uses the user's Jupyter folder", () => {
  const JUPYTER_DATA_DIR = tempFolder();
  assert.is(cli(["kernel", "install"], { env: { ...process.env, JUPYTER_DATA_DIR } }).status, 0);
  assert.ok(existsSync(join(JUPYTER_DATA_DIR, "kernels", "boundary-lab", "kernel.json")));
});

test("a prefix that is a file is refused", () => {
  const { status, stderr } = cli(["kernel", "install", "--prefix", tempFile("file", "")]);
  assert.is(status, 2);
  assert.match(stderr, "part of this path is a file");
});

test.run();
