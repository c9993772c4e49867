import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as assert from "../../../test/support/assert.js";
import { tempFolder } from "../../../test/support/files.js";
import { suite } from "../../../test/support/suite.js";
import { shippedFiles } from "../../jupyter/notebook/shipped.js";
import { findWorkspace } from "./locate.js";
import { updateWorkspace } from "./update.js";

const test = suite("updating a workspace");

const STARTER = "exercises/ch24.ts";
const RECORD = ".boundary-lab/files.json";

/** A workspace that was opened with the first of several releases. */
function workspace(first = { [STARTER]: "v1" }) {
  const root = tempFolder();
  const open = (files) => updateWorkspace(root, shippedFiles(tempFolder(files)));
  const read = (path) => readFileSync(join(root, path), "utf8");
  open(first);
  return {
    root,
    open,
    read,
    write: (path, text) => writeFileSync(join(root, path), text),
    exercises: () =>
      Object.fromEntries(readdirSync(join(root, "exercises")).map((name) => [name, read(`exercises/${name}`)])),
  };
}

function executedNotebook(text) {
  const outputs = [{ output_type: "stream", name: "stdout", text }];
  const cells = [{ cell_type: "code", source: "1", metadata: {}, execution_count: 1, outputs }];
  return JSON.stringify({ nbformat: 4, nbformat_minor: 4, metadata: { lab_execution: { time: text } }, cells });
}

test("a new workspace holds the lab's folders and nothing else, and is found from below", () => {
  const { root } = workspace({ [STARTER]: "", "data/a/b.json": "", "data/.DS_Store": "", "src/index.ts": "" });
  assert.equal(readdirSync(root).sort(), [".boundary-lab", "data", "exercises"]);
  assert.equal(readdirSync(join(root, "data")), ["a"]);
  assert.is(findWorkspace(join(root, "data", "a")), root);
  assert.is(findWorkspace(tempFolder()), undefined);
});

test("notebooks come without outputs, so a release that only ran them again changes nothing", () => {
  const { open, read } = workspace({ "notebooks/a.ipynb": executedNotebook("first") });
  const [{ outputs, execution_count }] = JSON.parse(read("notebooks/a.ipynb")).cells;
  assert.equal([outputs, execution_count], [[], null]);
  assert.equal(open({ "notebooks/a.ipynb": executedNotebook("second") }), []);
});

test("an upgrade adds new files and refreshes untouched ones", () => {
  const { open, exercises } = workspace();
  assert.equal(open({ [STARTER]: "v2", "exercises/ch25.ts": "new" }), [
    { kind: "refreshed", path: STARTER },
    { kind: "added", path: "exercises/ch25.ts" },
  ]);
  assert.equal(exercises(), { "ch24.ts": "v2", "ch25.ts": "new" });
});

test("an edited file is left alone, and gets the new version beside it once", () => {
  const { root, open, write, exercises } = workspace();
  write(STARTER, "mine");
  assert.equal(open({ [STARTER]: "v1" }), []);
  assert.equal(open({ [STARTER]: "v2" }), [{ kind: "kept", path: STARTER, newVersion: "exercises/ch24.new.ts" }]);
  assert.equal(open({ [STARTER]: "v2" }), []);
  assert.equal(exercises(), { "ch24.ts": "mine", "ch24.new.ts": "v2" });
  rmSync(join(root, "exercises/ch24.new.ts"));
  open({ [STARTER]: "v2" });
  assert.equal(exercises(), { "ch24.ts": "mine" });
});

test("a later version replaces the one beside, unless that was edited too", () => {
  const { open, write, exercises } = workspace();
  write(STARTER, "mine");
  open({ [STARTER]: "v2" });
  open({ [STARTER]: "v3" });
  assert.equal(exercises(), { "ch24.ts": "mine", "ch24.new.ts": "v3" });
  write("exercises/ch24.new.ts", "mine too");
  open({ [STARTER]: "v4" });
  open({ [STARTER]: "v5" });
  assert.equal(exercises(), { "ch24.ts": "mine", "ch24.new.ts": "mine too", "ch24.new2.ts": "v5" });
});

test("a deleted file comes back, and a file that a release drops stays", () => {
  const { root, open, exercises } = workspace({ [STARTER]: "v1", "exercises/old.ts": "old" });
  rmSync(join(root, STARTER));
  open({ [STARTER]: "v1" });
  assert.equal(exercises(), { "ch24.ts": "v1", "old.ts": "old" });
});

test("a missing, damaged or later record costs no work and piles up no copies", () => {
  const { root, open, write, exercises } = workspace();
  write(STARTER, "mine");
  for (const record of [undefined, "", '{"version": 1, "fi', "null", '{"version": 1, "files": 3}', '{"version": 2}']) {
    if (record === undefined) rmSync(join(root, ".boundary-lab"), { recursive: true });
    else write(RECORD, record);
    open({ [STARTER]: "v1" });
    assert.equal(exercises(), { "ch24.ts": "mine", "ch24.new.ts": "v1" });
  }
});

test("the record of the first release is still understood", () => {
  const { open, write } = workspace();
  const hashOfV1 = "3bfc269594ef649228e9a74bab00f042efc91d5acc6fbee31a382e80d42388fe";
  write(RECORD, JSON.stringify({ version: 1, files: { [STARTER]: hashOfV1 } }));
  assert.equal(open({ [STARTER]: "v2" }), [{ kind: "refreshed", path: STARTER }]);
});

test("a link out of the workspace or a folder in the way is reported, and the rest is updated", () => {
  const { root, open } = workspace();
  const elsewhere = tempFolder();
  symlinkSync(elsewhere, join(root, "data"), "junction");
  mkdirSync(join(root, "docs", "a.md"), { recursive: true });
  const changes = open({ [STARTER]: "v2", "data/a.json": "{}", "docs/a.md": "" });
  assert.equal(
    changes.map(({ kind }) => kind),
    ["refreshed", "failed", "failed"],
  );
  assert.match(changes[1].reason, "does not lead to a place inside the workspace");
  assert.match(changes[2].reason, "is a folder");
  assert.equal(readdirSync(elsewhere), []);
});

test.run();
