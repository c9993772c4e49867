import { spawnSync } from "node:child_process";
import { join } from "node:path";
import * as assert from "../../../test/support/assert.js";
import { tempFolder } from "../../../test/support/files.js";
import { suite } from "../../../test/support/suite.js";

const test = suite("the file lock");

test("the host keeps its own signals, and its own way of exiting", () => {
  const program = `import { withLock } from ${JSON.stringify(new URL("./lock.js", import.meta.url))};
    const { emit, reallyExit } = process;
    const listened = () => process.eventNames().filter((name) => /^SIG/.test(name.toString()));
    const before = listened();
    withLock(process.argv[1], () => {});
    const after = listened().filter((name) => name !== "SIGXFSZ");
    console.log(JSON.stringify([before, after, emit === process.emit, reallyExit === process.reallyExit]));`;
  const args = ["--input-type=module", "-e", program, join(tempFolder(), "file")];
  assert.equal(JSON.parse(spawnSync(process.execPath, args, { encoding: "utf8" }).stdout), [[], [], true, true]);
});

test.run();
