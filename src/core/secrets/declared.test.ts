import fc from "fast-check";
import * as assert from "../../../test/support/assert.js";
import { suite } from "../../../test/support/suite.js";
import { createSecretFinder } from "./declared.js";

const test = suite("finding secrets");
const bytes = (text) => Buffer.from(text);
const ENCODINGS = {
  plain: (text) => text,
  url: encodeURIComponent,
  "url, twice": (text) => encodeURIComponent(encodeURIComponent(text)),
  "url, every byte": (text) => bytes(text).toString("hex").replace(/../g, "%$&"),
  form: (text) => new URLSearchParams({ q: text }).toString(),
  json: JSON.stringify,
  base64: (text) => bytes(text).toString("base64"),
  base64url: (text) => bytes(text).toString("base64url"),
  "wrapped base64": (text) => bytes(text).toString("base64").replace(/.{20}/g, "$&\r\n"),
  "base64 in a url": (text) => encodeURIComponent(bytes(text).toString("base64")),
  hex: (text) => bytes(text).toString("hex"),
  "spaced upper-case hex": (text) => bytes(text).toString("hex").toUpperCase().replace(/../g, "$& "),
};

for (const [name, encode] of Object.entries(ENCODINGS)) {
  test(`a secret inside other text is found and masked as ${name}`, () => {
    const secrets = fc.oneof(
      fc.string({ minLength: 8, maxLength: 150 }),
      fc.string({ unit: "grapheme", minLength: 8 }),
    );
    const isCaught = (before, middle, after) => {
      const secret = `k${middle}z`;
      const finder = createSecretFinder({ TOKEN: secret });
      const text = encode(before + secret + after);
      assert.equal(finder.find({ to: "a", body: { parts: [text] } }), [{ secret: "TOKEN", argument: "body" }]);
      assert.match(finder.mask(text), "[secret TOKEN]");
      assert.equal(finder.find({ body: finder.mask(text) }), []);
    };
    fc.assert(fc.property(fc.string(), secrets, fc.string(), isCaught), { seed: 25, numRuns: 40 });
  });
}

test("keys and numbers are searched too", () => {
  const finder = createSecretFinder({ PIN: "4815162342" });
  assert.is(finder.find({ headers: { 4815162342: "x" }, n: 4815162342, other: 48151 }).length, 2);
});

test("an unset or empty secret matches nothing", () => {
  const finder = createSecretFinder({ A: undefined, B: "", C: " " });
  assert.equal([finder.find({ body: "a b" }), finder.mask("a b")], [[], "a b"]);
});

test("masking keeps the text around a secret, and all of a longer secret is masked", () => {
  const finder = createSecretFinder({ SHORT: "tok-12345", LONG: "tok-12345-and-more" });
  assert.is(finder.mask("a tok-12345 b tok-12345-and-more c"), "a [secret SHORT] b [secret LONG] c");
});

test("a key file of several kilobytes is masked as one", () => {
  const key = Array.from({ length: 700 }, (_, i) => (i * 7919).toString(36)).join("/");
  assert.is(createSecretFinder({ KEY: key }).mask(`<${key}>`), "<[secret KEY]>");
});

test.run();
