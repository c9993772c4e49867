import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { audit } from "../src/audit/audit.js";
import { packagePath } from "../src/input/package-path.js";
import * as assert from "./support/assert.js";
import { cli } from "./support/cli.js";
import { chat } from "./support/conversations.js";
import { tempFile, tempFolder } from "./support/files.js";
import { suite } from "./support/suite.js";

const test = suite("the bundled commands");

test("each starts from the bytecode that the build saved", () => {
  const loader = pathToFileURL(packagePath("dist", "src", "cli", "bundle.js"));
  const probe = tempFile(
    "probe.mjs",
    `import { runBundle } from "${loader}"; console.error("rejected:", runBundle(process.argv[2]).cachedDataRejected);`,
  );
  for (const args of [["hook"], ["audit", packagePath("data", "transcripts")]]) {
    const { stderr } = spawnSync(process.execPath, [probe, ...args], { input: "{}", encoding: "utf8" });
    assert.match(stderr, "rejected: false");
  }
});

test("an audit of enough logs to tune the engine gives the library's results, and says nothing else", async () => {
  const folder = tempFolder();
  for (let n = 0; n < 300; n++) {
    const found = [{ sender: `s${n}@a.example`, body: `Write to n${n}@b.example` }];
    const to = [`s${n}@a.example`, `n${n}@b.example`, "new@c.example"][n % 3];
    const log = chat("Hi", ["search", {}, found], ["send", { to }, "Sent."]);
    writeFileSync(join(folder, `${n}.json${n % 50 ? "" : ".gz"}`), n % 50 ? log : gzipSync(log));
  }
  // A comment and a schema each need a package that the bundle leaves out.
  const policy = tempFile(
    "policy.json",
    `{ "version": 1, /* mail */ "tools": { "search": { "result": { "trusted": ["*.sender"] } },
      "send": { "authority": ["to"], "arguments": { "to": { "type": "string", "format": "email" } } } } }`,
  );
  const expected = [];
  for await (const result of audit(folder, { policy })) expected.push(`${JSON.stringify(result)}\n`);
  assert.is(expected.filter((line) => line.includes('"outcome":"ask"')).length, 200);
  assert.equal(cli(["audit", folder, "--policy", policy, "--format", "jsonl"]), {
    status: 1,
    stdout: expected.join(""),
    stderr: "",
  });
});

test("the licences of the packages in each lie beside it", () => {
  const packages = { hook: ["unbash", "js-yaml"], audit: ["unbash", "js-yaml", "commander"] };
  for (const [command, names] of Object.entries(packages)) {
    const notices = readFileSync(packagePath("dist", "bundles", command, "third-party-licences.txt"), "utf8");
    for (const name of names) assert.match(notices, new RegExp(`^${name} \\d`, "m"));
  }
});

test.run();
