import { truncateSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import fc from "fast-check";
import * as assert from "../../../test/support/assert.js";
import { tempFile, tempFolder } from "../../../test/support/files.js";
import { suite } from "../../../test/support/suite.js";
import { parseJsonLines } from "../../core/json/lines.js";
import { parseJson, parseJsonKeepingDigits } from "../../core/json/parse.js";
import { parseYamlOrJson } from "../../core/json/yaml.js";
import { decodeStream, NOT_TEXT } from "../../core/text/decode.js";
import { InputError } from "../../core/text/error.js";
import { readInput } from "./read.js";

const test = suite("reading JSON");
const value = { name: "café 😀", url: "https://example.com/a:b", list: [1, { on: true }], path: "C:\\" };
const clean = JSON.stringify(value, null, 2);
const utf16 = (text) => Buffer.from(text, "utf16le");
const parse = (text) => parseJson(text, { name: "t.json" });

for (const [form, content] of Object.entries({
  "a byte-order mark": `\ufeff${clean}`,
  "UTF-16": utf16(`\ufeff${clean}`),
  "big-endian UTF-16": utf16(`\ufeff${clean}`).swap16(),
  CRLF: clean.replaceAll("\n", "\r\n"),
  comments: `// it's "mine": {\n${clean.replace("[", "[ /* a: [ */")} // end`,
  "trailing commas": clean.replace(/\n(\s*[\]}])/g, ", // last\n$1"),
  "blank lines": `\n\n${clean.replaceAll("\n", "\n\n")}\n\n`,
})) {
  test(`a file with ${form} reads as if clean`, () => assert.equal(readInput(tempFile("t.json", content)), value));
}

for (const [text, message] of [
  ['{\n  "a": True\n}', "t.json:2:8  found Python's True; JSON spells it true"],
  ["{'a': 1}", "t.json:1:2  found single quotes"],
  ["{“a”: 1}", "t.json:1:2  found curly quotes"],
  ['{"a": “b c”}', "t.json:1:7  found curly quotes"],
  ['{"a": 1,\n "a": 2}', 't.json:2:2  duplicate key "a"'],
  ['{"a": 1, "\\u0061": 2}', 'duplicate key "a"'],
  ['[{"a": {"b": 1}, "a": {"b": 1}}]', 'duplicate key "a"'],
  ["", "t.json:1:1  the input is empty"],
  [" \n// nothing\n", "the input is empty"],
  ['{"a": [1, 2', "t.json:1:12  the JSON is cut off"],
  ['{"a": "hal', "the JSON is cut off"],
  ['{"a": tr', "the JSON is cut off"],
  ['{"a": 1 "b": 2}', 'expected a comma or a closing bracket, but found "b"'],
  ['{"a": 1}\n{"a": 2}', "t.json:2:1  expected the end of the document"],
  ["```json\n{}\n```", "t.json:1:1  found a Markdown code fence"],
  ['{"a": NaN}', 'but found "NaN"'],
  ['{"a": "C:\\Users"}', "a plain backslash is written"],
  ['{"a":\u00a01}', "no-break space"],
  [`${'["]",'.repeat(201)}0${"]".repeat(201)}`, "t.json:1:1001  nesting is deeper than the limit of 200"],
  [`${'[{"a":'.repeat(101)}0${"}]".repeat(101)}`, "nesting is deeper than the limit of 200"],
  ["[".repeat(100_000), "t.json:1:201  nesting is deeper than the limit of 200"],
  [`// deep\n${"[".repeat(100_000)}`, "t.json:2:201  nesting is deeper than the limit of 200"],
]) {
  test(`${JSON.stringify(text.slice(0, 30))} is refused by name`, () => {
    assert.instance(
      assert.throws(() => parse(text), message),
      InputError,
    );
  });
}

test("a document that is cut at any point is called cut off", () => {
  for (let length = 1; length < clean.length; length++)
    assert.throws(() => parse(clean.slice(0, length)), "is cut off");
});

test("nesting of exactly 200 is read", () => {
  assert.is(JSON.stringify(parse("[".repeat(200) + "]".repeat(200))).length, 400);
});

test("brackets and colons inside strings are only text", () => {
  const tricky = { a: "[{".repeat(300), b: ": ", c: '\\": ' };
  assert.equal(parse(JSON.stringify(tricky)), tricky);
});

test("__proto__ is an ordinary key, with or without a comment", () => {
  for (const text of ['{"__proto__": {"x": 1}}', '{"__proto__": {"x": 1}} // c']) {
    assert.equal(Object.keys(parse(text)), ["__proto__"]);
    assert.is(parse(text).x, undefined);
  }
});

test("a file that cannot be read is named, with the cause", () => {
  const folder = tempFolder();
  assert.throws(() => readInput(join(folder, "gone.json")), "gone.json: no such file or folder");
  assert.throws(() => readInput(folder), "is a folder");
  assert.throws(() => readInput(undefined), "expected the path of a file");
  assert.throws(
    () => readInput(tempFile("t.json", Buffer.from('{\n"a": "caf\xe9"}', "latin1"))),
    "t.json:2  this line is not UTF-8",
  );
  assert.throws(() => readInput(tempFile("t.json", utf16(`\ufeff${clean}`).subarray(0, 9))), "UTF-16 text is cut off");
});

test("UTF-16 with no byte-order mark is refused, not guessed at", () => {
  for (const bytes of [utf16(clean), utf16(clean).swap16(), utf16("[1]")]) {
    assert.throws(() => readInput(tempFile("t.json", bytes)), "t.json:1  this line is not UTF-8 text, or UTF-16 with");
  }
});

test("a stream gives the same text wherever it is cut, and bad bytes spoil only their own line", async () => {
  const bytes = Buffer.concat([
    Buffer.from("é😀\n😀\ufffd\n"),
    Buffer.from("a\xe9b\n", "latin1"),
    Buffer.from("😀é\nz"),
  ]);
  for (let cut = 2; cut <= bytes.length; cut++) {
    let text = "";
    for await (const piece of decodeStream([bytes.subarray(0, cut), bytes.subarray(cut)], "t")) text += piece;
    const lines = text.split("\n").map((line) => (line.includes(NOT_TEXT) ? "bad" : line));
    assert.equal(lines, ["é😀", "😀\ufffd", "bad", "😀é", "z"], `cut at ${cut}`);
  }
});

test("long whole numbers can be kept as their digits, and nothing else changes", () => {
  const text =
    '[12345678901234567891, -12345678901234567892, 9007199254740991, 1e21, 0.12345678901234567, "a\\" 12345678901234567891"]';
  const expected = ["12345678901234567891", "-12345678901234567892", ...JSON.parse(text).slice(2)];
  for (const form of [text, `// c\n${text}`]) assert.equal(parseJsonKeepingDigits(form, { name: "t" }), expected);
  assert.throws(() => parseJsonKeepingDigits("{12345678901234567891: 1}", { name: "t" }), "expected a key");
});

test("a settings file with a number that would be rounded is refused by line", () => {
  for (const [name, text, message] of [
    [
      "p.yaml",
      "a: 1\nenum: [7, 12345678901234567891]",
      "p.yaml:2:11  this number is 12345678901234567891, which would be",
    ],
    ["p.yaml", "a: # why\n  - &id -12345678901234567891 # an id\n", "p.yaml:2:9  this number is -12345678901234567891"],
    ["p.yaml", "a: 0xFFFFFFFFFFFFFFFFF", "p.yaml:1:4"],
    ["p.yaml", "a: .10000000000000001", "would be rounded to 0.1"],
    ["p.json", '{\n"enum": [12345678901234567891]}', "p.json:2:10  enum[0] is 12345678901234567891, which would be"],
    ["p.json", '{"a": 1234567890123456800}', "cannot be told from its neighbours"],
  ]) {
    assert.throws(() => parseYamlOrJson(text, name), message);
  }
  const exact = parseYamlOrJson('["12345678901234567891", &n 1.50, *n, 0x1F, 007, 1e21, -.inf, +5, 5.]', "p.yaml");
  assert.equal(exact, ["12345678901234567891", 1.5, 1.5, 31, 7, 1e21, Number.NEGATIVE_INFINITY, 5, 5]);
});

test("a file over 256 MiB is refused", () => {
  const path = tempFile("big.json", "");
  truncateSync(path, 256 * 1024 * 1024 + 1);
  assert.throws(() => readInput(path), "larger than the limit of 256 MiB");
});

test("a file URL is a path", () => assert.equal(readInput(pathToFileURL(tempFile("t.json", clean))), value));

test("JSON Lines keep their line numbers, and report every bad line", () => {
  assert.equal(parseJsonLines('// c\r\n{"a":1,}\r\n\r\n[2]\r\n', "t.jsonl"), [
    { value: { a: 1 }, line: 2 },
    { value: [2], line: 4 },
  ]);
  assert.throws(() => parseJsonLines("{'a':1}\n{}\n{\"a\":True}", "t.jsonl"), /t.jsonl:1:2 .*\nt.jsonl:3:6 /);
  assert.throws(() => parseJsonLines("\n", "t.jsonl"), "empty");
});

test("any JSON value survives both the fast and the tolerant path", () => {
  const survives = (text) =>
    [text, `/* c */${text}// c`].every((form) => JSON.stringify(parse(form)) === JSON.stringify(JSON.parse(text)));
  fc.assert(fc.property(fc.json({ stringUnit: "binary" }), survives), { seed: 23, numRuns: 1000 });
});

test("damaged JSON gives what JSON.parse gives, or an InputError with a place", () => {
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(3), fc.constantFrom("", ..."{}[]\",:\\/*\n\r\t-0e.'\0\u2028\v")), {
    maxLength: 4,
  });
  const isHandled = (json, changes) => {
    const text = changes.reduce(
      (t, [at, cut, put]) => t.slice(0, at % (t.length + 1)) + put + t.slice((at % (t.length + 1)) + cut),
      json,
    );
    try {
      parse(text);
    } catch (error) {
      assert.instance(error, InputError, `${JSON.stringify(text)}: ${error}`);
      assert.match(error.message, /^t\.json:\d+:\d+ {2}\S/);
      if (!error.message.includes("duplicate")) assert.throws(() => JSON.parse(text));
    }
  };
  fc.assert(fc.property(fc.oneof(fc.json(), fc.constant(clean)), edits, isHandled), { seed: 23, numRuns: 20_000 });
});

test.run();
