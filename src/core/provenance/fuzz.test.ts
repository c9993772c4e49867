import fc from "fast-check";
import * as assert from "../../../test/support/assert.js";
import { suite } from "../../../test/support/suite.js";
import { createGuard } from "../../index.js";

const test = suite("provenance on hostile text");
const pieces = fc.constantFrom(
  "https://",
  "a.example",
  "b@",
  "%2F",
  "%E0",
  "\\u00",
  "\\n",
  "&#x",
  "- id: ",
  "*a",
  "&a ",
  "\n  ",
  "\ud800",
  "İ",
  "ﬁ",
  ..."{}[]\"':,/?.|<>",
);
const texts = fc
  .array(fc.oneof(pieces, fc.string({ unit: "binary", maxLength: 3 })), { maxLength: 30, size: "max" })
  .map((parts) => parts.join(""));

test("no result or argument throws, and text that is not a trusted field never vouches for an address", async () => {
  const tools = {
    read: { result: { trusted: ["*.owner"] } },
    send: { authority: ["to"], links: ["body"], copied: ["title"] },
  };
  const isHeld = async (before, after, other) => {
    const guard = createGuard({ policy: { version: 1, tools }, request: "Tidy my notes." });
    await guard.wrap({ read: async () => `${before} eve@evil.example ${after}` }).read();
    const { outcome, reasons } = guard.decide({
      tool: "send",
      arguments: { to: ["eve@evil.example", other], body: after, title: before },
    });
    assert.is(outcome, "ask");
    assert.ok(reasons.every((reason) => reason.endsWith("-authority")));
  };
  await fc.assert(fc.asyncProperty(texts, texts, texts, isHeld), { seed: 27, numRuns: 2000 });
});

test.run();
