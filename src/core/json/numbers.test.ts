import fc from "fast-check";
import * as assert from "../../../test/support/assert.js";
import { cli } from "../../../test/support/cli.js";
import { shipped } from "../../../test/support/exercises.js";
import { tempFile } from "../../../test/support/files.js";
import { suite } from "../../../test/support/suite.js";
import { analyze } from "../../course/chapters/analyze.js";
import { readInput } from "../../node/files/read.js";
import { InputError } from "../text/error.js";
import { refuseRoundedNumbers } from "./numbers.js";

const test = suite("numbers that would be rounded");
const read = (text) => readInput(tempFile("t.json", text));

function isAccepted(literal) {
  try {
    refuseRoundedNumbers(literal, { name: "t" });
    return true;
  } catch (error) {
    assert.instance(error, InputError);
    return false;
  }
}

test("a file's number is kept exactly, or refused with its place", () => {
  for (const literal of [
    "1234567890123456789",
    "-9007199254740993",
    "0.10000000000000001",
    "9007199254740993.0",
    "1.234567890123456789e18",
    "1e400",
    "1e-400",
  ]) {
    assert.throws(
      () => read(`{ // 1e999\n "ids": [1, ${literal},] }`),
      `t.json:2:13  ids[1] is ${literal}, which would be rounded`,
    );
  }
  const kept = '[9007199254740991, 0.30000000000000004, 1.50000000000000000000, 0e999, 1E+100, "1234567890123456789"]';
  assert.equal(read(kept), JSON.parse(kept));
});

test("no two different numbers are accepted as one, and whatever JavaScript writes is accepted", () => {
  const neighbours = fc.property(
    fc.bigInt(10n ** 13n, 10n ** 21n),
    fc.integer({ min: -340, max: 300 }),
    (digits, exponent) =>
      ["", `e${exponent}`].every((suffix) => {
        const pair = [digits, digits + 1n].map((each) => `${each}${suffix}`);
        return Number(pair[0]) !== Number(pair[1]) || !pair.every(isAccepted);
      }),
  );
  fc.assert(neighbours, { seed: 1, numRuns: 2000 });
  fc.assert(
    fc.property(fc.double({ noNaN: true, noDefaultInfinity: true }), (number) => isAccepted(String(number))),
    { seed: 1, numRuns: 2000 },
  );
});

test("every chapter refuses a value that may already have been rounded", () => {
  for (let chapter = 23; chapter <= 28; chapter++) {
    const example = JSON.parse(shipped(`data/examples/ch${chapter}.json`));
    for (const id of [2 ** 53, -(2 ** 60), 5n, Number.NaN, Infinity]) {
      assert.throws(() => analyze(chapter, { ...example, extra: [{ id }] }), /^extra\[0\]\.id (is|must)/);
    }
  }
});

test("chapter 24 tells two long ids apart in quotes, and refuses them without", () => {
  const run = (quote) => {
    const [first, second] = ["789", "790"].map((end) => `"ticket_id": ${quote}1234567890123456${end}${quote}`);
    const input = shipped("data/examples/ch24.json")
      .replace('"ticket_id": 7', first)
      .replaceAll('"ticket_id": 7', second);
    return cli(["analyze", "24", "-", "--json"], { input });
  };
  assert.is(JSON.parse(run('"').stdout).metrics.allowed_calls, 0);
  const { status, stderr } = run("");
  assert.is(status, 2);
  assert.match(stderr, "task.ticket_id is 1234567890123456789, which would be rounded");
});

test("a log that chapter 28 reads from its path is held to the same rule", () => {
  const { policy, logs } = JSON.parse(shipped("data/examples/ch28.json"));
  const text = logs[0].records.map((record) => JSON.stringify(record)).join("\n");
  const withId = (id) =>
    analyze(28, {
      policy,
      logs: [{ name: "a", records: tempFile("a.jsonl", text.replace('"order":"B-200"', `"order":${id}`)) }],
    });
  assert.match(withId("1234567890123456789").rows[1].event, "1234567890123456789");
  assert.throws(() => withId("1234567890123456789.0"), "arguments.order is 1234567890123456789.0");
});

test.run();
