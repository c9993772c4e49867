import fc from "fast-check";
import * as assert from "../../../test/support/assert.js";
import { suite } from "../../../test/support/suite.js";
import { Passage, TextIndex } from "./text-index.js";
import { PIECES, tokensOf, WHOLE } from "./tokens.js";

const test = suite("searching what was read");

const BITS = [
  ..."a B bob x.example x.example/ https:// mailto: %41 %20 %25 %C3%A9 \\n \\u0062 May 3 12. 100 2024-05-13 10:30".split(
    " ",
  ),
  ..."-/@.,:=('\"éΣİ请«\u2028\n    ",
];
const texts = (maxLength) =>
  fc.array(fc.constantFrom(...BITS), { maxLength, size: "max" }).map((bits) => bits.join(""));

function indexOf(text, tokeniser = WHOLE) {
  const index = new TextIndex(tokeniser);
  index.add(new Passage(text), 0);
  return index;
}

/** Every token of every passage, with its place. */
function tokensIn(passage, source, { pattern, canonical }) {
  return passage.forms().map((text, form) =>
    [...text.matchAll(new RegExp(pattern))].map(({ 0: written, index: start }) => {
      return { source, form, start, end: start + written.length, written, token: canonical(written) };
    }),
  );
}

function firstByBruteForce(forms, phrase) {
  for (const tokens of phrase.length > 0 ? forms : []) {
    const at = tokens.findIndex((_, first) => phrase.every((token, n) => tokens[first + n]?.token === token));
    if (at >= 0) return [tokens[at].source, tokens[at].form, tokens[at].start, tokens[at + phrase.length - 1].end];
  }
}

for (const [name, tokeniser] of Object.entries({ WHOLE, PIECES })) {
  test(`the index finds the same first place as comparing every token, with ${name}`, () => {
    let hits = 0;
    const steps = fc.array(fc.tuple(texts(1500), texts(3), fc.nat(), fc.nat(12)), { maxLength: 20, size: "max" });
    const evenSources = { key: "even", excludes: (source) => source % 2 === 0 };
    const property = fc.property(steps, (steps) => {
      const index = new TextIndex(tokeniser);
      const forms = [];
      for (const [source, [text, invented, from, length]] of steps.entries()) {
        index.add(new Passage(text), source);
        forms.push(...tokensIn(new Passage(text), source, tokeniser));
        const tokens = forms.at(-1);
        const quoted = tokens.slice(from % (tokens.length + 1)).slice(0, length + 1);
        const spellings = ["written", "token"].map((spelling) => quoted.map((each) => each[spelling]).join(" "));
        for (const sought of [invented, steps[0][1], ...spellings]) {
          for (const exclusion of [undefined, evenSources]) {
            const found = index.find(sought, exclusion);
            const searched = forms.filter(([first]) => !exclusion?.excludes(first?.source));
            const expected = firstByBruteForce(searched, tokensOf(sought, tokeniser));
            assert.equal(found && [found.source, found.form, found.start, found.end], expected);
            if (found) hits++;
          }
        }
      }
    });
    fc.assert(property, { seed: 27, numRuns: 60 });
    assert.ok(hits > 500, `only ${hits} searches found anything`);
  });
}

test("a phrase is found wherever the text's chunks and blocks happen to end", () => {
  const items = Array.from({ length: 9000 }, (_, n) => `( w${n} )`);
  const text = items.join(" ");
  const index = indexOf(text);
  for (let first = 0, start = 0; first < items.length; start += items[first++].length + 1) {
    assert.is(index.find(items.slice(first, first + (first % 100 === 0 ? 300 : 3)).join(" "))?.start, start);
  }
});

test("a chunk never starts inside a date, where the day would pass for a number", () => {
  for (let shift = 0; shift < 8; shift++) {
    assert.is(indexOf(`${"x".repeat(shift)} ${"May  13 ".repeat(200)}`).find("13"), undefined);
  }
});

test("a link is found however much of its path is escaped", () => {
  assert.is(indexOf("See x.example/a%20b/caf%C3%A9.").find("https://x.example/a%20b/café")?.start, 4);
});

test("a Greek word is found although what follows it changes its lower case", () => {
  for (const tokeniser of [WHOLE, PIECES]) assert.is(indexOf("Η ΟΔΟΣ's", tokeniser).find("οδος")?.start, 2);
});

test("a search goes on past places that hold only a part of the phrase", () => {
  const filler = "and so on ".repeat(200);
  const text = `2024-05-13 ${filler} May 13 ${filler} room 130 ${filler} file 13 ${filler}`;
  assert.is(indexOf(text).find("13").start, text.indexOf("13", text.indexOf("file")));
  assert.is(indexOf(text).find("room 13"), undefined);
});

test("a phrase longer than a block must match to its end", () => {
  const index = indexOf(`${"a ".repeat(4000)}b`);
  assert.is(index.find(`${"a ".repeat(1000)}b`).start, 6000);
  assert.is(index.find(`${"a ".repeat(1000)}c`), undefined);
});

test.run();
