import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as assert from "../../../test/support/assert.js";
import { cli } from "../../../test/support/cli.js";
import { tempFolder } from "../../../test/support/files.js";
import { suite } from "../../../test/support/suite.js";
import { keepUnsaved } from "../../course/workspace/unsaved.js";
import { updateWorkspace } from "../../course/workspace/update.js";
import { shippedFiles } from "../../jupyter/notebook/shipped.js";
import { packagePath } from "../../node/package-path.js";

const test = suite("reset");

const NOTEBOOK = "notebooks/ch23-local-security-monitor.ipynb";
const EXAMPLE = "data/examples/ch23.json";

function workspace() {
  const cwd = tempFolder();
  const root = join(cwd, "my-lab");
  updateWorkspace(root, shippedFiles(packagePath()));
  const read = (path) => readFileSync(join(root, path), "utf8");
  return { cwd, root, read, write: (path, text) => writeFileSync(join(root, path), text) };
}

test("it restores one chapter's files, and keeps what they held", () => {
  const { cwd, root, read, write } = workspace();
  const fresh = read(NOTEBOOK);
  const others = ["notebooks/00-orientation.ipynb", "notebooks/ch23-notes.md"];
  for (const path of [NOTEBOOK, ...others]) write(path, "mine");
  rmSync(join(root, EXAMPLE));

  const { status, stdout } = cli(["reset", "23"], { cwd });
  assert.is(status, 0);
  assert.match(
    stdout,
    `Restored ${NOTEBOOK}\nRestored ${EXAMPLE}\nYour versions are in ${join(root, "backups", "ch23-1")}`,
  );
  assert.is(read(NOTEBOOK), fresh);
  assert.is(read(EXAMPLE), readFileSync(packagePath(EXAMPLE), "utf8"));
  assert.equal([`backups/ch23-1/${NOTEBOOK}`, ...others].map(read), ["mine", "mine", "mine"]);
});

test("a second reset keeps the first backup, by method name and from inside the workspace", () => {
  const { root, read, write } = workspace();
  write(EXAMPLE, "first");
  cli(["reset", "23", root]);
  write(EXAMPLE, "second");
  cli(["reset", "local-security-monitor"], { cwd: join(root, "notebooks") });
  assert.equal(
    [1, 2].map((count) => read(`backups/ch23-${count}/${EXAMPLE}`)),
    ["first", "second"],
  );
});

test("the orientation is chapter 0", () => {
  const { root, read, write } = workspace();
  const path = "notebooks/00-orientation.ipynb";
  const fresh = read(path);
  for (const [index, name] of ["0", "00", "orientation", "00-orientation"].entries()) {
    write(path, name);
    assert.match(cli(["reset", name, root]).stdout, `Restored ${path}\nYour versions`);
    assert.equal([read(path), read(`backups/ch0-${index + 1}/${path}`)], [fresh, name]);
  }
});

test("a notebook's backup has the files that it reads, as they were", () => {
  const { root, read, write } = workspace();
  write(NOTEBOOK, 'readInput("../own.json")');
  for (const path of [EXAMPLE, "own.json", "notebooks/dropped.json", "unrelated.txt"]) write(path, "mine");
  cli(["reset", "23", root]);
  const backedUp = (path) => read(`backups/ch23-1/${path}`);
  assert.equal([EXAMPLE, "own.json", "notebooks/dropped.json"].map(backedUp), ["mine", "mine", "mine"]);
  assert.is(backedUp("solutions/ch23.md"), read("solutions/ch23.md"));
  assert.not.ok(existsSync(join(root, "backups/ch23-1/unrelated.txt")));
});

test("both the saved and the unsaved version of a file are kept", () => {
  const { root, read, write } = workspace();
  write(EXAMPLE, "saved");
  keepUnsaved(root, EXAMPLE, "unsaved");
  cli(["reset", "23", root]);
  const versions = ["ch23.json", "ch23.last-saved.json"].map((name) => read(`backups/ch23-1/data/examples/${name}`));
  assert.equal(versions, ["unsaved", "saved"]);
  assert.match(cli(["reset", "23", root]).stdout, "Chapter 23 is unchanged");
});

test("an unchanged chapter makes no backup", () => {
  const { root } = workspace();
  assert.match(cli(["reset", "23", root]).stdout, "Chapter 23 is unchanged");
  assert.not.ok(existsSync(join(root, "backups")));
});

test("nothing is replaced when the backup cannot be written", () => {
  const { root, read, write } = workspace();
  write(EXAMPLE, "mine");
  write("backups", "a file in the way");
  assert.is(cli(["reset", "23", root]).status, 2);
  assert.is(read(EXAMPLE), "mine");
});

test("an unknown chapter, a plain folder and the lab's source are refused", () => {
  const { root } = workspace();
  const plain = tempFolder();
  const refusals = [
    [["2", root], "the chapter must be 0 (orientation), 23 (local-security-monitor)"],
    [["local-securty-monitor", root], 'did you mean "local-security-monitor"?'],
    [["23", plain], "is not a workspace"],
    [["23", tempFolder({ "package.json": '{"name": "boundary-lab"}' })], "is the lab's source"],
  ];
  for (const [args, message] of refusals) {
    const { status, stderr } = cli(["reset", ...args]);
    assert.is(status, 2);
    assert.match(stderr, message);
  }
  assert.equal(readdirSync(plain), []);
});

test.run();
