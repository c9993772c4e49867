// Each part of the product, once. It is what CI runs on the newest Node, and the quick tier's notebook.
import { packagePath } from "../src/node/package-path.js";
import { closeAll, connect, FILESYSTEM, proxied, textOf } from "./mcp/support.js";
import * as assert from "./support/assert.js";
import { cli } from "./support/cli.js";
import { tempFolder } from "./support/files.js";
import { connectKernels, execute, startLab } from "./support/lab.js";
import { suite } from "./support/suite.js";

const test = suite(`each part starts on Node ${process.versions.node}`);
test.after.each(closeAll);

test("chapter 23's notebook gives its stored outputs", () => {
  const { status, stdout } = cli(["execute", "--check", "notebooks/ch23-local-security-monitor.ipynb"], {
    cwd: packagePath(),
  });
  assert.equal([status, stdout.split(": ")[1]], [0, "up to date\n"]);
});

test("the lab runs a cell", async () => {
  const lab = await startLab();
  const { sessions, dispose } = await connectKernels(lab);
  try {
    const { kernel } = await sessions.startNew({ path: "notebooks/a.ipynb", name: "a", type: "notebook" });
    assert.is((await execute(kernel, "console.log(6 * 7)")).printed, "42");
  } finally {
    dispose();
    await lab.stop();
  }
});

test("an exercise is graded, a log is audited and the hook answers", () => {
  assert.match(cli(["check", "24", "--reference"]).stdout, "10 of 10 stages pass");
  assert.match(cli(["audit", packagePath("data", "transcripts")]).stdout, "7 findings in 5 transcripts");
  const input = JSON.stringify({ tool_name: "Bash", tool_input: { command: "sudo ls" } });
  assert.match(cli(["hook"], { input }).stdout, '"permissionDecision":"deny"');
});

test("the proxy relays one read, and refuses another", async () => {
  const cwd = tempFolder({ "a.txt": "hello", ".env": "KEY=1" });
  const { call } = await connect(proxied("filesystem", [...FILESYSTEM, cwd]), { cwd });
  assert.is(textOf(await call("read_text_file", { path: "a.txt" })), "hello");
  assert.match(textOf(await call("read_text_file", { path: ".env" })), "Boundary Lab refused");
});

test.run();
