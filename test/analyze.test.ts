import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { analyze, figureSvg, readInput, reportText } from "../src/index.js";
import { packagePath } from "../src/node/package-path.js";
import * as assert from "./support/assert.js";
import { cli } from "./support/cli.js";
import { tempFile, tempFolder } from "./support/files.js";
import { suite } from "./support/suite.js";

const test = suite("the analyze command");
const changed = packagePath("data", "fixtures", "ch23", "changed.json");
const expected = analyze(23, readInput(changed));

test("it prints the library's report, and exits 1 only on a violation", () => {
  assert.equal(cli(["analyze", "23", changed]), { status: 1, stdout: `${reportText(expected)}\n`, stderr: "" });
  assert.is(cli(["analyze", "local-security-monitor"]).status, 0);
  assert.match(cli(["analyze", "23", "--case", "transfer"]).stdout, "Evidence: constructed transfer example");
});

test("it reads standard input, and writes JSON and the same SVG as another process", async () => {
  const svg = join(tempFolder(), "new folder", "figure.svg");
  const { stdout } = cli(["analyze", "23", "-", "--json", "--svg", svg], { input: readFileSync(changed) });
  assert.equal(JSON.parse(stdout), expected);
  assert.is(readFileSync(svg, "utf8"), await figureSvg(expected));
});

test("JSON output is whole for a trace of many rows", () => {
  const trace = {
    capabilities: [],
    current_version: "v",
    events: new Array(25_000).fill({ kind: "revise", version: "v" }),
  };
  assert.is(
    JSON.parse(cli(["analyze", "23", "-", "--json"], { input: JSON.stringify(trace) }).stdout).rows.length,
    25_000,
  );
});

test("warnings go to standard error, with their place", () => {
  const input = readFileSync(changed, "utf8").replace('"events"', '"note": 1, "events"');
  const { stdout, stderr } = cli(["analyze", "23", "-"], { input });
  assert.match(stderr, /^warning: stdin:5:3 {2}note is not a known key/);
  assert.not.match(stdout, "note");
});

test("bad input or usage exits 2, with no stack trace and nothing written", () => {
  const svg = join(tempFolder(), "figure.svg");
  for (const [args, message] of [
    [["23", tempFile("t.json", "{}"), "--svg", svg], "t.json:1:1  capabilities is missing"],
    [["23", "missing.json"], "missing.json: no such file"],
    [["99"], "the chapter must be 23"],
    [["23", "--case", "chnged"], 'did you mean "changed"?'],
    [["23", changed, "--case", "default"], "not both"],
    [["23", "--jsno"], "unknown option"],
    [[], "missing required argument"],
  ]) {
    const { status, stdout, stderr } = cli(["analyze", ...args]);
    assert.equal([status, stdout], [2, ""]);
    assert.match(stderr, message);
    assert.not.match(stderr, /^\s+at /m);
  }
  assert.not.ok(existsSync(svg));
});

test("the figure never replaces the input", () => {
  const text = readFileSync(changed, "utf8");
  const path = tempFile("t.json", text);
  assert.is(cli(["analyze", "23", path, "--svg", path]).status, 2);
  assert.is(readFileSync(path, "utf8"), text);
});

test.run();
