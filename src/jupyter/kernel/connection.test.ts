import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, readlinkSync, rmSync, statSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import * as assert from "../../../test/support/assert.js";
import { tempFolder } from "../../../test/support/files.js";
import { runCell } from "../../../test/support/kernel.js";
import { suite } from "../../../test/support/suite.js";
import { connect } from "./client.js";
import { createConnectionFile } from "./connection.js";
import { OWNED_FLAG } from "./owner.js";
import { startKernel } from "./process.js";
import { KERNEL_SPEC } from "./spec.js";

const test = suite("kernel connection", { skip: process.platform === "linux" ? undefined : "it reads Linux's /proc" });

/** The local address of each TCP socket that the process holds, as Linux writes it. */
function tcpAddresses(pid) {
  const held = readdirSync(`/proc/${pid}/fd`).flatMap((descriptor) => {
    try {
      return readlinkSync(`/proc/${pid}/fd/${descriptor}`);
    } catch {
      return [];
    }
  });
  return [`/proc/${pid}/net/tcp`, `/proc/${pid}/net/tcp6`]
    .filter(existsSync)
    .flatMap((table) => readFileSync(table, "utf8").split("\n"))
    .map((row) => row.trim().split(/\s+/))
    .filter((columns) => held.includes(`socket:[${columns[9]}]`))
    .map((columns) => columns[1].split(":")[0]);
}

async function startUnder(temporary) {
  const [cwd, usual] = [tempFolder(), process.env.TMPDIR];
  process.env.TMPDIR = temporary;
  try {
    return await startKernel({ cwd });
  } finally {
    if (usual === undefined) delete process.env.TMPDIR;
    else process.env.TMPDIR = usual;
  }
}

function folderNamed(name) {
  const folder = join(tempFolder(), name);
  mkdirSync(folder);
  return folder;
}

for (const [what, temporary] of Object.entries({
  ordinary: () => tempFolder(),
  long: () => folderNamed("long".repeat(40)),
  "long only in bytes": () => folderNamed("界".repeat(20)),
  "full of odd characters": () => folderNamed("*@:;é'\n"),
  relative: () => relative(".", tempFolder()),
  missing: () => join(tempFolder(), "absent"),
})) {
  test(`a kernel has no TCP port, and its sockets are private, when TMPDIR is ${what}`, async () => {
    const kernel = await startUnder(temporary());
    let folder;
    try {
      assert.equal(tcpAddresses((await runCell(kernel, "process.pid")).value), []);
      folder = dirname((await runCell(kernel, "process.argv[2]")).value);
      assert.is(statSync(folder).mode & 0o777, 0o700);
      assert.is(readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isSocket()).length, 5);
    } finally {
      await kernel.stop();
    }
    assert.not(existsSync(folder));
  });
}

test("on a platform without ipc, a kernel answers on loopback only", async () => {
  const { path, connection } = await createConnectionFile("win32");
  const args = [...KERNEL_SPEC.argv.slice(1, -1), path, OWNED_FLAG];
  const child = spawn(process.execPath, args, { cwd: tempFolder(), stdio: ["ignore", "ignore", "inherit", "pipe"] });
  const client = connect({ ...connection, ...JSON.parse((await once(child.stdio[3], "data"))[0]).ports });
  try {
    await client.answering;
    assert.is((await runCell(client, "6 * 7")).value, "42");
    assert.equal([...new Set(tcpAddresses(child.pid))], ["0100007F"]);
  } finally {
    client.close();
    child.kill("SIGKILL");
    rmSync(dirname(path), { recursive: true });
  }
});

test.run();
