import fc from "fast-check";
import * as assert from "../../test/support/assert.js";
import { suite } from "../../test/support/suite.js";
import { partResult } from "./fields.js";
import { Passage } from "./passage.js";
import { Phrase } from "./phrase.js";
import { Shelf } from "./shelf.js";
import { ENTIRE, PIECES, WHOLE } from "./tokens.js";

const test = suite("searching what was read");

const BITS = [
  "a",
  "B",
  "bob",
  "x.example",
  "https://",
  "-",
  "/",
  "%41",
  "@",
  ".",
  " ",
  " ",
  " ",
  "\n",
  "\\n",
  "\\u0062",
  "May",
  "3",
  "é",
  ",",
];
const text = (most) => fc.array(fc.constantFrom(...BITS), { maxLength: most }).map((bits) => bits.join(""));

function readingOf(fields, time) {
  const whole = new Passage(JSON.stringify(fields));
  return {
    time,
    call: time,
    whole,
    fields: () => [...partResult(whole.written, ["*"]).trusted].map((each) => new Passage(each)),
  };
}

for (const [name, tokeniser] of Object.entries({ WHOLE, PIECES, ENTIRE })) {
  test(`a scan and the index find the same first place, with ${name}`, () => {
    let hits = 0;
    const property = fc.property(fc.array(fc.tuple(fc.array(text(14)), text(3), fc.nat(12))), (steps) => {
      const shelves = [new Shelf(tokeniser, Number.POSITIVE_INFINITY), new Shelf(tokeniser, 0)];
      for (const [time, [fields, phrase, before]] of steps.entries()) {
        const [scanned, indexed] = shelves.map((shelf) => {
          shelf.add(readingOf(fields, time));
          const found = shelf.find(new Phrase(phrase), before);
          return found && [found.source.reading.time, found.text, found.start, found.end];
        });
        assert.equal(scanned, indexed);
        if (scanned) hits++;
      }
    });
    fc.assert(property, { seed: 27, numRuns: 600 });
    assert.ok(hits > 50, `only ${hits} searches found anything`);
  });
}

test("a scan goes on past places that hold only a part of the phrase", () => {
  const shelf = new Shelf(WHOLE);
  const filler = "and so on ".repeat(20);
  const written = `2024-05-13 ${filler} May 13 ${filler} room 130 ${filler} file 13 ${filler}`;
  shelf.add({ time: 0, call: 0, whole: new Passage(written) });
  assert.is(shelf.find(new Phrase("13")).start, written.indexOf("13", written.indexOf("file")));
  assert.is(shelf.find(new Phrase("room 13")), undefined);
});

test("a phrase longer than the tree is deep must match to its end", () => {
  const shelf = new Shelf(WHOLE, 0);
  shelf.add({ time: 0, call: 0, whole: new Passage(`${"a ".repeat(40)}b`) });
  assert.is(shelf.find(new Phrase(`${"a ".repeat(20)}b`)).start, 40);
  assert.is(shelf.find(new Phrase(`${"a ".repeat(20)}c`)), undefined);
});

test.run();
