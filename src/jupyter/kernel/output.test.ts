import { existsSync } from "node:fs";
import { join } from "node:path";
import * as assert from "../../../test/support/assert.js";
import { tempFolder } from "../../../test/support/files.js";
import { runCell, until } from "../../../test/support/kernel.js";
import { suite } from "../../../test/support/suite.js";
import { LIMITS } from "./allowance.js";
import { startKernel } from "./process.js";

const test = suite("cell output");
const cwd = tempFolder();
let kernel;
test.before(async () => {
  kernel = await startKernel({ cwd });
  await run('import { display, newDisplay } from "tslab"; import { writeFileSync } from "node:fs"');
});
test.after(() => kernel.stop());

const run = (code, options?) => runCell(kernel, code, options);
const NOTICE = /\nOutput cut: a cell can show [\d,]+ ([a-z ]+); the rest is not shown\.\n?/g;
const noticesIn = (text) => [...text.matchAll(NOTICE)].map(([, unit]) => unit);
const countUpTo = (length) => Array.from({ length }, (_, i) => `${i}\n`).join("");
const shown = (messages, type) =>
  messages.filter(({ header }) => header.msg_type === type).map(({ content }) => Object.values(content.data)[0]);

/** Repeats the statement until its output is cut, and interrupts it then. */
async function flood(statement) {
  const onOutput = ({ content }) => content.text?.includes("Output cut") && kernel.interrupt();
  const result = await run(`for (let i = 0; ; i++) { ${statement} }`, { onOutput });
  assert.is(result.ename, "Interrupted");
  assert.ok(result.messages.length <= LIMITS.outputs + 3, `${result.messages.length} messages`);
  return { ...result, kept: result.printed.replace(NOTICE, ""), notices: noticesIn(result.printed) };
}

test("a burst that just fits is shown whole, with no notice", async () => {
  assert.is((await run(`for (let i = 0; i < ${LIMITS.lines}; i++) console.log(i)`)).printed, countUpTo(LIMITS.lines));
  const { printed } = await run(`void process.stdout.write("x".repeat(${LIMITS.characters}))`);
  assert.is(printed, "x".repeat(LIMITS.characters));
});

test("endless lines are cut at an exact place, with one notice, and the next cell prints again", async () => {
  const { kept, notices } = await flood("console.log(i)");
  assert.equal([kept, notices], [countUpTo(LIMITS.lines), ["lines of text"]]);
  assert.is((await run("console.log(1)")).printed, "1\n");
});

test("one huge write is cut, but not inside a character", async () => {
  const { kept, notices } = await flood('console.log("x" + "😀".repeat(1e6))');
  assert.equal([kept, notices], [`x${"😀".repeat(LIMITS.characters / 2 - 1)}`, ["characters of text"]]);
});

test("endless tiny writes are cut", async () => {
  const { kept, notices } = await flood('process.stdout.write(".")');
  assert.equal([kept.length, notices], [LIMITS.writes, ["separate writes"]]);
});

test("alternating streams and displays are cut by their number", async () => {
  const { kept, notices } = await flood("(i % 2 ? console.log : console.error)(i)");
  assert.equal([kept, notices], [countUpTo(LIMITS.outputs), ["separate outputs"]]);
  const { messages } = await flood("display.html(String(i))");
  assert.is(shown(messages, "display_data").length, LIMITS.outputs);
});

test("large displays are cut by their size, and images get more room than markup", async () => {
  for (const [call, limit] of [
    ["display.html", LIMITS.markup],
    ["display.svg", LIMITS.images],
  ]) {
    const { messages, notices } = await flood(`${call}("x".repeat(${limit / 4}))`);
    assert.equal([shown(messages, "display_data").length, notices.length], [4, 1]);
  }
});

test("a figure and the cell's value still show after its text was cut", async () => {
  const { messages, value } = await run('console.log("x".repeat(1e7)); display.svg("<svg/>"); 7');
  assert.equal([shown(messages, "display_data"), value], [["<svg/>"], "7"]);
});

test("a huge value or error is cut", async () => {
  const { value } = await run('"x".repeat(1e7)');
  const { evalue, traceback } = await run('throw new Error("x".repeat(1e7))');
  for (const text of [value, evalue, traceback.join("\n")]) {
    assert.equal([text.replace(NOTICE, "").length, noticesIn(text)], [LIMITS.characters, ["characters of text"]]);
  }
});

test("a display that is updated in a loop skips to its last state", async () => {
  const { messages, printed } = await run(
    "const bar = newDisplay(); for (let i = 0; i <= 1e5; i++) bar.text(String(i))",
  );
  const updates = shown(messages, "update_display_data");
  assert.equal([updates.at(-1), printed], ["100000", ""]);
  assert.ok(updates.length < 5000);
  assert.equal(noticesIn((await run('bar.text("x".repeat(1e7))')).printed).length, 1);
});

test("what a timer prints after its cell has ended is cut too", async () => {
  let printed = "";
  const stopListening = kernel.onMessage((_, { content }) => (printed += content.text ?? ""));
  await run('setTimeout(() => { for (let i = 0; i < 1e5; i++) console.log(i); writeFileSync("done", "") }, 100); 0');
  await until(() => existsSync(join(cwd, "done")), "the timer");
  await run("0");
  stopListening();
  assert.equal([printed.replace(NOTICE, ""), noticesIn(printed)], [countUpTo(LIMITS.lines), ["lines of text"]]);
});

test("dropped output takes no memory", async () => {
  const { value } = await run(`
    const before = process.memoryUsage.rss();
    for (let i = 0; i < 3e6; i++) console.log("x");
    (process.memoryUsage.rss() - before) / 2 ** 20`);
  assert.ok(Number(value) < 150, `it grew by ${value} MB`);
});

test.run();
