import { runTestFiles } from "../scripts/test-runner.js";
import * as assert from "./support/assert.js";
import { tempFile } from "./support/files.js";
import { suite } from "./support/suite.js";

const test = suite("the test command");

async function run(bodies, options = {}) {
  const header = `import { suite } from ${JSON.stringify(new URL("support/suite.js", import.meta.url))};\n`;
  const files = bodies.map((body) =>
    tempFile("a.test.mjs", `${header}const t = suite("s", { seconds: 0.5 });\n${body}`),
  );
  const lines = [];
  const ok = await runTestFiles(files, {
    jobs: 2,
    secondsPerFile: 60,
    allowSkips: true,
    print: (line) => lines.push(line),
    ...options,
  });
  return { ok, output: lines.join("\n"), closing: lines.at(-1) };
}

const passing = 't("a", () => {}); t.run();';
const skipping = 'const s = suite("s", { skip: "needs a moon" }); s("a", () => {}); s.run();';

test("it closes with the totals, and says what was skipped", async () => {
  const { ok, closing, output } = await run([passing, passing, skipping]);
  assert.equal([ok, closing], [true, "2 passed, 0 failed, 1 skipped"]);
  assert.match(output, "needs a moon");
});

for (const [fault, body] of Object.entries({
  "a failing test": 't("a", () => { throw new Error("no"); }); t.run();',
  "a throwing before hook": `t.before(() => { throw new Error("no"); }); ${passing}`,
  "a throwing after hook": `t.after(() => { throw new Error("no"); }); ${passing}`,
  "a missing run()": 't("a", () => {});',
  "a file with no test": "t.run();",
  ".only": `t.${"only"}("b", () => {}); ${passing}`,
  "a promise that never settles": 't("a", () => new Promise(() => {})); t.run();',
  "an early exit": 't("a", () => process.exit(0)); t.run();',
})) {
  test(`it fails on ${fault}`, async () => {
    const { ok, closing } = await run([body]);
    assert.is(ok, false);
    assert.match(closing, /^\d passed, 1 failed, 0 skipped$/);
  });
}

test("it fails on an endless loop, on no files, and on a skip where none is allowed", async () => {
  assert.match(
    (await run(['t("a", () => { for (;;); }); t.run();'], { secondsPerFile: 1 })).output,
    /FAIL.*did not finish/,
  );
  assert.is((await run([])).ok, false);
  assert.is((await run([skipping], { allowSkips: false })).ok, false);
});

test("assert.throws checks the text", () => {
  const throwing = () => {
    throw new Error("one thing");
  };
  assert.throws(() => assert.throws(throwing, "another"), "expected an error matching another");
});

test.run();
