import { EventEmitter } from "node:events";
import fc from "fast-check";
import * as assert from "../../../test/support/assert.js";
import { suite } from "../../../test/support/suite.js";
import { readLines } from "./lines.js";
import { edited, parseMessage } from "./message.js";

const test = suite("JSON-RPC lines");
const holds = (...property) => fc.assert(fc.property(...property), { seed: 28, numRuns: 3000 });
const requests = fc
  .record({ id: fc.oneof(fc.integer(), fc.string()), values: fc.jsonValue({ maxDepth: 2 }) })
  .map(({ id, values }) =>
    JSON.stringify({ jsonrpc: "2.0", id, method: "tools/call", params: { name: "t", arguments: values } }),
  );

test("a damaged line is dropped, marked as ambiguous, or read as any parser would read it", () => {
  const pieces = fc.constantFrom("", '"name":"u",', '"Method":"x",', '"result":0,', "\r", "null", ...'{}[]",:\\');
  const edits = fc.array(fc.tuple(fc.nat(120), fc.nat(3), pieces), { maxLength: 2 });
  holds(requests, edits, (request, changes) => {
    const text = changes.reduce((line, [at, cut, put]) => line.slice(0, at) + put + line.slice(at + cut), request);
    for (const message of [parseMessage(Buffer.from(`${text}\n`)) ?? []].flat()) {
      if (message.ambiguity !== undefined) continue;
      assert.is(JSON.stringify(message.fields), JSON.stringify(JSON.parse(message.text)));
      assert.not.ok("Method" in message.fields || ("result" in message.fields && "method" in message.fields));
    }
  });
});

test("a repeated key is always ambiguous", () => {
  holds(requests, (request) => {
    const line = Buffer.from(`${request.replace('"params":{', '"params":{"name":"u",')}\n`);
    assert.is(parseMessage(line).ambiguity, "repeats a key");
  });
});

test("editing one member leaves the others as they were", () => {
  holds(requests, (request) => {
    const expected = JSON.parse(request);
    expected.params.name = "other";
    assert.is(edited(request, "params", { name: '"other"' }), `${JSON.stringify(expected)}\n`);
  });
});

test("lines come out whole, wherever the stream is cut", () => {
  holds(fc.array(fc.string({ unit: "grapheme" })), fc.integer({ min: 1, max: 9 }), (texts, size) => {
    const lines = texts.map((text) => `${JSON.stringify(text)}\n`);
    const bytes = Buffer.from(lines.join(""));
    const stream = new EventEmitter();
    const read = [];
    readLines(stream, (line) => read.push(line.toString()));
    for (let at = 0; at < bytes.length; at += size) stream.emit("data", bytes.subarray(at, at + size));
    stream.emit("end");
    assert.equal(read, lines);
  });
});

test.run();
