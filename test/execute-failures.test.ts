import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as assert from "./support/assert.js";
import { CLI, cli } from "./support/cli.js";
import { tempFolder } from "./support/files.js";
import { notebookText, START_CHILDREN, until, untilAllEnded } from "./support/kernel.js";
import { suite } from "./support/suite.js";

const test = suite("execute, when things go wrong");

for (const [what, code, message, options = []] of [
  ["throws", 'throw new Error("no\\x1b[2J")', "failed:\n  Error: no\\u001b[2J"],
  ["does not compile", "const n: number = ''", "failed:\n  CompileError"],
  ["hangs", "await 0; while (true) {}", "did not finish in 8 s", ["--timeout", "8"]],
  ["kills its kernel", 'process.kill(process.pid, "SIGKILL")', "killed its kernel"],
]) {
  test(`a cell that ${what} is named, the file stays as it was, and no process is left`, async () => {
    const text = notebookText(["# Title", START_CHILDREN, code, 'writeFileSync("reached", "")']);
    const cwd = tempFolder({ "a.ipynb": text });
    const { status, stderr } = cli(["execute", "a.ipynb", ...options], { cwd });
    assert.is(status, 1);
    assert.match(stderr, `a.ipynb: cell 3 ("${code.slice(0, 5)}`);
    assert.match(stderr, message);
    assert.is(readFileSync(join(cwd, "a.ipynb"), "utf8"), text);
    assert.not(existsSync(join(cwd, "reached")));
    await untilAllEnded(cwd);
  });
}

test("a notebook that was edited during its run is not replaced, and the others still are", () => {
  const text = notebookText(['import { appendFileSync } from "node:fs"; appendFileSync("a.ipynb", " ")']);
  const cwd = tempFolder({ "a.ipynb": text, "b.ipynb": notebookText(["1"]) });
  const { status, stdout, stderr } = cli(["execute", "a.ipynb", "b.ipynb"], { cwd });
  assert.equal([status, stdout], [1, "b.ipynb: updated\n"]);
  assert.match(stderr, "a.ipynb: it was edited while it ran");
  assert.is(readFileSync(join(cwd, "a.ipynb"), "utf8"), `${text} `);
});

test("Ctrl-C leaves the file as it was, and no process", async () => {
  const text = notebookText([`${START_CHILDREN}; while (true) {}`]);
  const cwd = tempFolder({ "a.ipynb": text });
  const child = spawn(process.execPath, [CLI, "execute", "a.ipynb"], { cwd, stdio: "ignore" });
  await until(() => existsSync(join(cwd, "pids.json")), "the cell").finally(() => child.kill("SIGINT"));
  const [code] = await once(child, "exit");
  if (process.platform !== "win32") assert.is(code, 130);
  assert.is(readFileSync(join(cwd, "a.ipynb"), "utf8"), text);
  await untilAllEnded(cwd);
});

test.run();
