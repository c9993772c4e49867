import * as assert from "../../../test/support/assert.js";
import { suite } from "../../../test/support/suite.js";
import { counted, escapeHtml, oneLine, printable, printableJson, quoted } from "./printable.js";

const test = suite("printable text");

test("escapes, carriage returns and reordering marks become visible", () => {
  assert.is(printable("a\x1b[2J\r\x9b\u202e\ud800\n\t😀"), "a\\u001b[2J\\u000d\\u009b\\u202e\\ud800\n\t😀");
});

test("a quoted name cannot close its quotes or start a line", () => {
  assert.is(quoted('a"\nb'), '"a\\"\\nb"');
  assert.is(quoted("x".repeat(500)).length, 82);
});

test("cutting never splits a character", () => assert.is(oneLine("ab😀cd", 4), "ab…"));

test("printable JSON parses to the same value", () => {
  const value = { "\x9b": "\u202e\x7f\x1b" };
  assert.equal(JSON.parse(printableJson(value)), value);
  assert.match(printableJson(value), /^[ -~]+$/);
});

test("markup stays text", () => assert.is(escapeHtml(`<a b="c">&'`), "&#60;a b=&#34;c&#34;&#62;&#38;&#39;"));

test("counts read as English", () => {
  assert.equal([counted(1, "call"), counted(1234567, "call")], ["1 call", "1,234,567 calls"]);
});

test.run();
