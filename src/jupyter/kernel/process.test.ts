import { spawn } from "node:child_process";
import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import * as assert from "../../../test/support/assert.js";
import { tempFolder } from "../../../test/support/files.js";
import { runCell, START_CHILDREN, until, untilAllEnded } from "../../../test/support/kernel.js";
import { suite } from "../../../test/support/suite.js";
import { startKernel } from "./process.js";
import { createMessage } from "./wire.js";

const test = suite("kernel process");

async function withKernel(work) {
  const cwd = tempFolder();
  const kernel = await startKernel({ cwd });
  try {
    await work(kernel, cwd);
  } finally {
    await kernel.stop();
  }
}

test("kernels that start at the same moment all answer, each in its own folder", async () => {
  const answer = async (kernel, cwd) => assert.is((await runCell(kernel, "process.cwd()")).value, cwd);
  await Promise.all([withKernel(answer), withKernel(answer), withKernel(answer)]);
});

test("the connection file is private, holds a key, and is removed afterwards", () =>
  withKernel(async (kernel) => {
    const file = (await runCell(kernel, "process.argv[2]")).value;
    assert.is(JSON.parse(readFileSync(file, "utf8")).key.length, 64);
    if (process.platform !== "win32") {
      assert.equal([statSync(file).mode & 0o777, statSync(dirname(file)).mode & 0o777], [0o600, 0o700]);
    }
    await Promise.all([kernel.stop(), kernel.stop()]);
    assert.not(existsSync(dirname(file)));
  }));

test("a shutdown request ends the kernel cleanly, in spite of a live timer", () =>
  withKernel(async (kernel) => {
    await runCell(kernel, "setInterval(() => {}, 1000)");
    kernel.send("control", createMessage("shutdown_request", { restart: false }));
    assert.equal(await kernel.exited, { code: 0, signal: null });
  }));

test("stop ends a spinning kernel and every process that its cells started", () =>
  withKernel(async (kernel, cwd) => {
    void runCell(kernel, `${START_CHILDREN}; while (true) {}`);
    await until(() => existsSync(join(cwd, "pids.json")), "the cell");
    await kernel.stop();
    await untilAllEnded(cwd);
  }));

test("a kernel that a cell ends keeps its exit code, and takes its children with it", () =>
  withKernel(async (kernel, cwd) => {
    void runCell(kernel, `${START_CHILDREN}; process.exit(3)`);
    assert.equal(await kernel.exited, { code: 3, signal: null });
    await untilAllEnded(cwd);
  }));

test("a spinning kernel ends when its parent is killed outright, and leaves no file", async () => {
  const cwd = tempFolder();
  const cell = `${START_CHILDREN}; writeFileSync("connection", process.argv[2]); writeFileSync("ready", ""); while (true) {}`;
  const program = `
    import { startKernel } from ${JSON.stringify(new URL("process.js", import.meta.url))};
    import { createMessage } from ${JSON.stringify(new URL("wire.js", import.meta.url))};
    (await startKernel({ cwd: "." })).send("shell", createMessage("execute_request", { code: ${JSON.stringify(cell)} }));`;
  const parent = spawn(process.execPath, ["--input-type=module", "-e", program], { cwd, stdio: "inherit" });
  await until(() => existsSync(join(cwd, "ready")), "the cell").finally(() => parent.kill("SIGKILL"));
  await untilAllEnded(cwd);
  assert.not(existsSync(readFileSync(join(cwd, "connection"), "utf8")));
});

test("a start can be abandoned, and a missing folder is named", async () => {
  const stop = new AbortController();
  const starting = startKernel({ cwd: tempFolder(), signal: stop.signal });
  stop.abort(new Error("changed my mind"));
  await assert.rejects(starting, "changed my mind");
  await assert.rejects(startKernel({ cwd: join(tempFolder(), "absent") }), "absent: no such folder");
});

test.run();
