// A limit on the size of files cuts a write short just as a nearly full disk does.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { updateWorkspace } from "../src/course/workspace/update.js";
import { shippedFiles } from "../src/jupyter/notebook/shipped.js";
import { writeWhole } from "../src/node/files/write.js";
import { packagePath } from "../src/node/package-path.js";
import * as assert from "./support/assert.js";
import { CLI, cli, withFileLimit } from "./support/cli.js";
import { tempFolder } from "./support/files.js";
import { startLab, until } from "./support/lab.js";
import { suite } from "./support/suite.js";

const test = suite("writes that cannot finish", { skip: process.platform === "win32" ? "needs ulimit" : undefined });

const TOO_LARGE = "the file would be larger than this system allows";
const LOGS = packagePath("data", "transcripts");
const LARGE = "x".repeat(50_000);

const everything = (folder) => readdirSync(folder, { recursive: true }).sort();
const read = (...path) => readFileSync(join(...path), "utf8");
const notebook = (source) => ({
  nbformat: 4,
  nbformat_minor: 4,
  metadata: {},
  cells: [{ cell_type: "code", source, metadata: {}, outputs: [], execution_count: null }],
});

function limited(args, cwd, { redirect = "", input = "", blocks = 1 } = {}) {
  const [program, ...rest] = withFileLimit(blocks, redirect);
  return spawnSync(program, [...rest, process.execPath, CLI, ...args], { cwd, input, encoding: "utf8" });
}

test("a command that cannot write its file says so, exits 2, and leaves the old file alone", () => {
  const commands = {
    "figure.svg": ["analyze", "23", "--svg", "figure.svg"],
    "quiz.html": ["quiz", "--html", "quiz.html"],
    "report.html": ["audit", LOGS, "--out", "report.html"],
    "report.jsonl": ["audit", LOGS, "--out", "report.jsonl"],
    "a.ipynb": ["execute", "a.ipynb"],
  };
  const old = JSON.stringify(notebook('"x".repeat(5000)'));
  for (const [name, args] of Object.entries(commands)) {
    const cwd = tempFolder({ [name]: old });
    const { status, stderr } = limited(args, cwd);
    assert.is(status, 2, `${name}: ${stderr}`);
    assert.match(stderr, `${name}: ${TOO_LARGE}`);
    assert.equal([everything(cwd), read(cwd, name)], [[name], old]);
  }
});

test("output that is sent to a file and cut short is an error, which is reported once", () => {
  const commands = [
    ["policy", "draft", LOGS],
    ["audit", LOGS, "--format", "jsonl"],
    ["analyze", "23", "--json"],
    ["quiz", "--html", "-"],
  ];
  for (const args of commands) {
    const { status, stderr } = limited(args, tempFolder(), { redirect: "> out" });
    assert.is(status, 2, args.join(" "));
    assert.is(stderr.split(`standard output is incomplete: ${TOO_LARGE}`).length, 2, stderr);
  }
  const cwd = tempFolder();
  assert.is(limited(commands[0], cwd, { redirect: "> out", blocks: 1000 }).status, 0);
  assert.is(read(cwd, "out"), cli(commands[0]).stdout);
});

test("reset replaces nothing, and leaves no half backup, when the backup does not fit", () => {
  const root = tempFolder();
  updateWorkspace(root, shippedFiles(packagePath()));
  writeFileSync(join(root, "exercises/ch24.ts"), LARGE);
  const { status, stderr } = limited(["reset", "24", root], root, { blocks: 24 });
  assert.is(status, 2);
  assert.match(stderr, TOO_LARGE);
  assert.is(read(root, "exercises/ch24.ts"), LARGE);
  assert.equal(everything(join(root, "backups")), []);
});

test("a mark that cannot be stored is shown, and the command exits 2", () => {
  const root = tempFolder();
  updateWorkspace(root, shippedFiles(packagePath()));
  writeFileSync(join(root, "exercises/ch24.ts"), read(packagePath("solutions/ch24.ts")));
  for (const [args, shown] of [
    [["check", "24"], "10 of 10 stages pass"],
    [["quiz"], "Action 2"],
  ]) {
    const { status, stdout, stderr } = limited(args, root, { blocks: 0, input: "allow\n".repeat(30) });
    assert.match(stdout, shown);
    assert.match(stderr, `learner.json: ${TOO_LARGE}`);
    assert.is(status, 2);
  }
});

test("the pins file stays as it was when an approval does not fit", () => {
  const pins = JSON.parse(read(packagePath("test", "stored", "pins-v1.json")));
  const digest = "a".repeat(64);
  const old = JSON.stringify({
    ...pins,
    waiting: { big: { digest, definition: { name: "big", description: LARGE } } },
  });
  const cwd = tempFolder({ "pins.json": old });
  const { status, stderr } = limited(["approve", "big", digest, "--pins", "pins.json"], cwd);
  assert.is(status, 2);
  assert.match(stderr, `pins.json: ${TOO_LARGE}`);
  assert.equal([everything(cwd), read(cwd, "pins.json")], [["pins.json"], old]);
});

test("the server refuses a save, an upload or a copy that does not fit, and goes on", async () => {
  const cwd = tempFolder();
  const root = join(cwd, "my-lab");
  updateWorkspace(root, shippedFiles(packagePath()));
  const lab = await startLab({ cwd, through: withFileLimit(24) });
  const save = (body) => lab.api("PUT", "/api/contents/a.ipynb", body);
  assert.is((await save({ type: "notebook", content: notebook("1") })).status, 201);
  const [old, before] = [read(root, "a.ipynb"), everything(root)];

  const refused = [
    await save({ type: "notebook", content: notebook(LARGE) }),
    await save({ type: "file", format: "text", content: LARGE, chunk: 1 }),
    await lab.api("POST", "/api/contents", { copy_from: "docs" }),
  ];
  for (const response of refused) {
    assert.not.ok(response.ok);
    assert.match((await response.json()).message, TOO_LARGE);
  }
  assert.equal([read(root, "a.ipynb"), everything(root)], [old, before]);
  assert.is((await save({ type: "notebook", content: notebook("2") })).status, 200);
  assert.is(await lab.stop(), 0);
});

test("an audit that is ended by any signal leaves the old report, and nothing else", async () => {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"]) {
    const cwd = tempFolder({ "report.jsonl": "old" });
    // The missing file is reported once the audit is under way, and standard input then keeps it waiting.
    const child = spawn(process.execPath, [CLI, "audit", LOGS, "missing", "-", "--out", "report.jsonl"], { cwd });
    let stderr = "";
    child.stderr.on("data", (text) => (stderr += text));
    await until(() => stderr.includes("missing: no such file"));
    child.kill(signal);
    assert.is((await once(child, "exit"))[1], signal);
    assert.equal([everything(cwd), read(cwd, "report.jsonl")], [["report.jsonl"], "old"]);
  }
});

test("a signal in the middle of a write takes effect once the file is whole", () => {
  const cwd = tempFolder();
  const program = `import { writeWhole } from "${pathToFileURL(packagePath("dist/src/node/files/write.js"))}";
    function* pieces() { yield Buffer.from("a"); process.kill(process.pid, "SIGTERM"); yield Buffer.from("b"); }
    writeWhole("file", pieces());
    setTimeout(() => {}, 60_000);`;
  assert.is(spawnSync(process.execPath, ["--input-type=module", "-e", program], { cwd }).signal, "SIGTERM");
  assert.equal([everything(cwd), read(cwd, "file")], [["file"], "ab"]);
});

test("a replaced file keeps its mode and its links, and may have the longest name", () => {
  const name = "n".repeat(255);
  const folder = tempFolder({ [name]: "old" });
  chmodSync(join(folder, name), 0o660);
  symlinkSync(name, join(folder, "link"));
  writeWhole(join(folder, "link"), "new");
  assert.ok(lstatSync(join(folder, "link")).isSymbolicLink());
  assert.equal([read(folder, name), statSync(join(folder, name)).mode & 0o777], ["new", 0o660]);
});

test("with no transcript to read, no report is written and no policy is drafted", () => {
  const cwd = tempFolder({ "report.html": "good", "empty/notes.txt": "", "broken.json": "{" });
  for (const path of ["no-such-folder", "empty", "broken.json"]) {
    const { status, stderr } = cli(["audit", path, "--out", "report.html"], { cwd });
    assert.equal([status, read(cwd, "report.html")], [2, "good"]);
    assert.match(stderr, "report.html: not written");
    const draft = cli(["policy", "draft", path], { cwd });
    assert.equal([draft.status, draft.stdout], [2, ""]);
  }
  assert.is(cli(["audit", "empty", "--out", "new.txt"], { cwd }).status, 2);
  assert.not.ok(existsSync(join(cwd, "new.txt")));
});

test.run();
