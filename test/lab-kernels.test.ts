import { once } from "node:events";
import { realpathSync } from "node:fs";
import { join } from "node:path";
import { WebSocket } from "ws";
import { createMessage } from "../src/jupyter/kernel/wire.js";
import * as assert from "./support/assert.js";
import { connectKernels, execute, isAlive, startLab, until } from "./support/lab.js";
import { suite } from "./support/suite.js";

const test = suite("the lab's kernels, through JupyterLab's client", { seconds: 240 });

let lab;
let services;

const start = (path) => services.sessions.startNew({ path, name: path, type: "notebook" });
const print = async (kernel, expression) => (await execute(kernel, `console.log(${expression})`)).printed;
const kernelIds = async () => (await (await lab.api("GET", "/api/kernels")).json()).map(({ id }) => id);

test.before(async () => {
  lab = await startLab();
  services = await connectKernels(lab);
});
test.after(() => {
  services.dispose();
  return lab.stop();
});
test.after.each(() => services.sessions.shutdownAll());

test("a notebook gets a kernel that started before it was asked for, and finds the library and the data", async () => {
  const asked = Date.now();
  const { kernel } = await start("notebooks/a.ipynb");
  assert.ok(Number(await print(kernel, "performance.timeOrigin")) < asked);
  await execute(kernel, 'import { analyze, readInput } from "boundary-lab"');
  assert.is(await print(kernel, 'analyze(23, readInput("../data/examples/ch23.json")).metrics.event_count'), "2");
});

test("a kernel runs in its notebook's folder, and follows a move at the next restart", async () => {
  const session = await start("data/a.ipynb");
  const folder = (name) => realpathSync(join(lab.cwd, "my-lab", name));
  assert.is(await print(session.kernel, "process.cwd()"), folder("data"));
  await session.setPath("notebooks/a.ipynb");
  await session.kernel.restart();
  assert.is(await print(session.kernel, "process.cwd()"), folder("notebooks"));
});

test("two requests for one notebook share a kernel, which ends with the session", async () => {
  const [first, second] = await Promise.all([start("notebooks/a.ipynb"), start("notebooks/a.ipynb")]);
  assert.equal(await kernelIds(), [first.kernel.id]);
  await execute(first.kernel, "const shared = process.pid");
  const pid = Number(await print(second.kernel, "shared"));
  assert.ok(isAlive(pid));
  await first.shutdown();
  assert.equal(await kernelIds(), []);
  assert.not.ok(isAlive(pid));
});

test("a restart ends a cell that cannot be interrupted, and two at once leave one kernel", async () => {
  const { kernel } = await start("notebooks/a.ipynb");
  const pid = Number(await print(kernel, "process.pid"));
  const future = kernel.requestExecute({ code: 'await null; console.log("stuck"); for (;;);' });
  future.done.catch(() => {});
  await new Promise((resolve) => (future.onIOPub = ({ content }) => content.execution_state === "busy" && resolve()));
  await Promise.all([kernel.restart(), lab.api("POST", `/api/kernels/${kernel.id}/restart`)]);
  assert.not.ok(isAlive(pid));
  assert.is(await print(kernel, "6 * 7"), "42");
});

test("a kernel that dies is reported to the page and the terminal, and replaced", async () => {
  const { kernel } = await start("notebooks/a.ipynb");
  const statuses = [];
  kernel.statusChanged.connect((_, status) => statuses.push(status));
  kernel.requestExecute({ code: "process.exit(3)" }).done.catch(() => {});
  await until(() => statuses.includes("autorestarting") && kernel.status === "idle");
  await until(() => lab.output.stderr.includes("a kernel died (exit code 3)"));
  assert.is(await print(kernel, "6 * 7"), "42");
});

test("a client without the binary protocol gets JSON, and a malformed frame closes only its own socket", async () => {
  const { kernel } = await start("notebooks/a.ipynb");
  const socket = new WebSocket(`ws://127.0.0.1:${lab.port}/api/kernels/${kernel.id}/channels?token=${lab.token}`);
  const received = [];
  socket.on("message", (frame) => received.push(JSON.parse(frame)));
  await once(socket, "open");
  socket.send(JSON.stringify({ ...createMessage("kernel_info_request"), channel: "shell" }));
  const reply = await until(() => received.find(({ channel }) => channel === "shell"));
  assert.is(reply.content.language_info.name, "typescript");
  socket.send('{"header": 3}');
  assert.is((await once(socket, "close"))[0], 1007);
  assert.is(await print(kernel, "6 * 7"), "42");
});

test("an unknown kernel, and a path outside the workspace, start nothing", async () => {
  await assert.rejects(services.kernels.startNew({ name: "python3" }), 'there is no kernel named "python3"');
  await assert.rejects(start("../a.ipynb"), "outside the workspace");
  assert.equal(await kernelIds(), []);
});

test.run();
