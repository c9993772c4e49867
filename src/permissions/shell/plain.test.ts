import fc from "fast-check";
import * as assert from "../../../test/support/assert.js";
import { suite } from "../../../test/support/suite.js";
import { plainValue } from "./plain.js";
import { forEachChild, parse } from "./syntax.js";

const test = suite("plain words");
const INERT = ["Word", "Literal", "SingleQuoted", "DoubleQuoted"];

test("a word that skips expansion has the parser's value, and nothing in it that expands", () => {
  const characters = fc.constantFrom(..."aaa1_./:=,@%+-é '\"\\$`*?[]{}()~!#\n");
  const inner = fc.string({ unit: characters, maxLength: 5 });
  const written = fc.tuple(fc.constantFrom("", "'", '"'), inner).map(([quote, text]) => quote + text + quote);
  let plain = 0;
  const check = (node) => {
    assert.ok(INERT.includes(node.type), node.type);
    forEachChild(node, check);
  };
  const property = fc.property(written, (text) => {
    const value = plainValue(text);
    if (value === undefined || text === "") return;
    plain++;
    const { commands, errors } = parse(`echo ${text}`);
    const words = commands[0].command.suffix;
    assert.equal([errors?.length ?? 0, words.map((word) => word.value)], [0, [value]]);
    check(words[0]);
  });
  fc.assert(property, { seed: 26, numRuns: 20_000 });
  assert.ok(plain > 5000, `only ${plain} words were plain`);
});

test("a home folder and braces are left to be expanded", () => {
  for (const text of ["~", "~/a", "a=~", "{a,b}", "a\\b"]) assert.is(plainValue(text), undefined, text);
});

test.run();
