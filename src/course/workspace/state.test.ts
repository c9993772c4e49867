import { execFile } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import * as assert from "../../../test/support/assert.js";
import { shipped, tempWorkspace } from "../../../test/support/exercises.js";
import { tempFolder } from "../../../test/support/files.js";
import { suite } from "../../../test/support/suite.js";
import { readLearner, remember } from "./state.js";

const test = suite("what a workspace remembers");
const FILE = ".boundary-lab/learner.json";
const STORED = shipped("test/stored/learner-v1.json");

/** Runs a program that has `checkAnswer`, as a cell does. */
function inCell(cwd, code) {
  const program = `import { checkAnswer } from "${new URL("../chapters/check-answer.js", import.meta.url)}"; ${code}`;
  return promisify(execFile)(process.execPath, ["--input-type=module", "-e", program], { cwd });
}

test("a version 1 file opens, and a change keeps the rest of it", () => {
  const workspace = tempWorkspace({ [FILE]: STORED });
  assert.is(readLearner(workspace).exercises[24].first_passed, 6);
  remember(workspace, (learner) => Object.assign(learner, { name: "B" }));
  assert.equal(readLearner(workspace), { ...JSON.parse(STORED), name: "B" });
});

test("the first and the latest answer are kept, and a blank or a slip of form is no attempt", async () => {
  const workspace = tempWorkspace();
  await inCell(
    join(workspace, "exercises"),
    'for (const given of ["?", "many", 1, 5, 2, "?"]) checkAnswer(23, 1, given);',
  );
  assert.equal(readLearner(workspace).answers, { 23.1: { first: "1", latest: "2" } });
});

test("outside a workspace nothing is written", async () => {
  const folder = tempFolder();
  await inCell(folder, "checkAnswer(23, 1, 2)");
  assert.equal(readdirSync(folder), []);
});

test("a damaged file is kept beside the new one", async () => {
  for (const damaged of [STORED.slice(0, 80), '{"version": 1, "answers": []}', ""]) {
    const workspace = tempWorkspace({ [FILE]: damaged, ".boundary-lab/learner.damaged-1.json": "earlier" });
    assert.match((await inCell(workspace, "checkAnswer(23, 1, 2)")).stderr, "learner.damaged-2.json");
    assert.is(readFileSync(join(workspace, ".boundary-lab/learner.damaged-2.json"), "utf8"), damaged);
    assert.is(readLearner(workspace).answers["23.1"].latest, "2");
  }
});

test("a later release's file is left alone, and the answer is still marked", async () => {
  const workspace = tempWorkspace({ [FILE]: '{"version": 2}' });
  const { stdout, stderr } = await inCell(workspace, "console.log(checkAnswer(23, 1, 2).feedback)");
  assert.is(stdout, "Right.\n");
  assert.match(stderr, /not saved.*a later release/);
  assert.is(readFileSync(join(workspace, FILE), "utf8"), '{"version": 2}');
});

test("processes that write at once lose nothing", async () => {
  const workspace = tempWorkspace();
  const writer = (name) => `const { remember } = await import("${new URL("state.js", import.meta.url)}");
    for (let n = 0; n < 30; n++) remember(".", ({ answers }) => { answers["${name}" + n] = { first: "", latest: "" }; });`;
  await Promise.all(["a", "b", "c"].map((name) => inCell(workspace, writer(name))));
  assert.is(Object.keys(readLearner(workspace).answers).length, 90);
});

test("a lock that a dead process left is taken over", () => {
  const workspace = tempWorkspace();
  mkdirSync(join(workspace, `${FILE}.lock`));
  utimesSync(join(workspace, `${FILE}.lock`), 0, 0);
  remember(workspace, (learner) => Object.assign(learner, { name: "A" }));
  assert.is(readLearner(workspace).name, "A");
});

test.run();
