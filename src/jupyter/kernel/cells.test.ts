import { writeFileSync } from "node:fs";
import { join } from "node:path";
import * as assert from "../../../test/support/assert.js";
import { tempFolder } from "../../../test/support/files.js";
import { runCell, until } from "../../../test/support/kernel.js";
import { suite } from "../../../test/support/suite.js";
import { ask } from "./ask.js";
import { startKernel } from "./process.js";
import { createMessage } from "./wire.js";

const test = suite("cells");
const cwd = tempFolder();
let kernel;
test.before(async () => {
  kernel = await startKernel({ cwd });
});
test.after(() => kernel.stop());

const run = (code, options?) => runCell(kernel, code, options);
const request = async (type, content) => (await ask(kernel, createMessage(type, content))).content;
/** The value of the last cell; each must succeed. */
async function valueAfter(...cells) {
  let result;
  for (const code of cells) {
    result = await run(code);
    assert.is(result.status, "ok", result.evalue);
  }
  return result.value;
}

test("output and the idle status survive thousands of messages, across cells", async () => {
  for (let cell = 0; cell < 3; cell++) {
    const { messages } = await run("for (let i = 0; i < 1000; i++) (i % 2 ? console.error : console.log)(i);");
    assert.equal(
      messages.slice(1).map(({ content }) => Number(content.text)),
      Array.from({ length: 1000 }, (_, i) => i),
    );
  }
});

test("adjacent writes are merged, and a character split between two stays whole", async () => {
  const { printed, messages } = await run(`
    for (let i = 0; i < 5000; i++) process.stdout.write("x");
    for (const byte of Buffer.from("é")) process.stdout.write(Buffer.of(byte));`);
  assert.is(printed, `${"x".repeat(5000)}é`);
  assert.ok(messages.length < 2500);
});

test("execute_input, execute_result and error are sent, with the cell's count", async () => {
  const good = await run("console.log('first'); null");
  assert.equal([good.types, good.value], [["execute_input", "stream", "execute_result"], "null"]);
  assert.is(good.messages[2].content.execution_count, good.execution_count);
  const bad = await run("throw new RangeError('too far')");
  assert.equal(bad.types, ["execute_input", "error"]);
  assert.equal([bad.status, bad.ename, bad.evalue], ["error", "RangeError", "too far"]);
  assert.is(bad.execution_count, good.execution_count + 1);
  assert.equal((await run("1", { silent: true })).types, []);
});

test("a shorthand property may name an earlier cell's variable", async () => {
  assert.is(await valueAfter("const seed = 7", "({ seed, inner: { seed } })"), "{ seed: 7, inner: { seed: 7 } }");
});

test("an earlier cell's object can be destructured under new names", async () => {
  assert.is(await valueAfter("const earlier = { p: { r: 2 } }", "const { p: { r: q } } = earlier; q"), "2");
});

test("cells are strict, when compiled and when run", async () => {
  assert.match((await run("function loose(x) { return x }")).evalue, "implicitly has an 'any' type");
  assert.match((await run("const text: string = null")).evalue, "not assignable");
  assert.is((await run("(Object.freeze({ a: 1 }) as { a: number }).a = 2")).ename, "TypeError");
});

test("the library resolves in any folder, and a wrong call to it is a type error", async () => {
  writeFileSync(join(cwd, "mine.json"), "[1,]");
  assert.is(await valueAfter('import { readInput, analyze } from "boundary-lab"', 'readInput("mine.json")'), "[ 1 ]");
  const { traceback } = await run("({ seed }); readInput(3)");
  assert.equal(traceback.slice(2), ["    ({ seed }); readInput(3)", `${" ".repeat(26)}~`]);
  assert.match(traceback[1], "line 1:23  Argument of type 'number'");
});

test("a report keeps its type in later cells", async () => {
  const events = '[{ kind: "data", instruction_attempt: true, promoted_to_control: true }]';
  await valueAfter(`const report = analyze(23, { capabilities: [], current_version: "A", events: ${events} })`);
  assert.is(await valueAfter("const { metrics } = report", "metrics.security_violations"), "1");
  assert.match((await run("metrics.security_violations.toUpperCase()")).evalue, "does not exist on type 'number'");
});

test("Node's modules are typed", async () => {
  assert.is(
    await valueAfter('import { basename } from "node:path"; [basename("a/c"), "b"].toSorted()'),
    "[ 'b', 'c' ]",
  );
  assert.is((await run("basename(1)")).ename, "CompileError");
});

test("a cell may be run again, redeclare a name, repeat an import or say export", async () => {
  const cell = 'import { InputError } from "boundary-lab"; export const twice = InputError.name; class Box {}';
  assert.is(await valueAfter(cell, cell, "const twice = 2", "twice * 2"), "4");
});

test("an earlier function sees a later assignment", async () => {
  assert.is(await valueAfter("let steps = 0; const step = () => ++steps", "steps = 10; step(); steps"), "11");
});

test("a failed cell leaves the names that it redeclares as they were", async () => {
  await run("const kept = 1");
  assert.is((await run('const kept = "new"; throw new Error("late")')).evalue, "late");
  assert.is(await valueAfter("kept + 1"), "2");
});

test("top-level await and for await both run", async () => {
  const code = "async function* two() { yield 1; yield 2 }; let sum = 0; for await (const n of two()) sum += n; sum";
  assert.equal([await valueAfter(code), await valueAfter("await sum")], ["3", "3"]);
});

test("a file beside the notebook can be imported once it exists, and keeps its state", async () => {
  const cell = 'import { next } from "./counter.js"; next()';
  assert.match((await run(cell)).evalue, "Cannot find module");
  writeFileSync(join(cwd, "counter.ts"), "let count = 0; export const next = () => ++count;");
  assert.equal([await valueAfter(cell), await valueAfter(cell)], ["1", "2"]);
});

test("an error shows the learner's message and functions, and no path of this machine", async () => {
  const { traceback } = await run('function load() { return readInput("absent.json") }; load()');
  assert.equal(traceback, ["InputError: absent.json: no such file or folder", "    at load"]);
  assert.equal((await run('require("absent")')).traceback, ["Error: Cannot find module 'absent'"]);
  assert.is((await run('console.log(new Error("shown"))')).printed, "[Error: shown]\n");
  assert.equal((await run("throw { code: 1 }")).traceback, ["Uncaught { code: 1 }"]);
});

test("an error names the line of the running cell that it came through", async () => {
  await valueAfter("function fail(): never {\n  throw new Error('deep');\n}");
  const placeIn = async (...lines) => (await run(lines.join("\n"))).traceback[1];
  assert.is(await placeIn("type T = 1;", "", "const x = fail();", "x"), "  line 3: const x = fail();");
  assert.is(await placeIn("await 0;", "for (const n of [1]) {", "  if (n) fail();", "}"), "  line 3: if (n) fail();");
  assert.is(await placeIn("// the last expression", "let y = 1", "analyze(23, {})"), "  line 3: analyze(23, {})");
  assert.is(await placeIn("const f = () => {", "  JSON.parse('');", "};", "f();"), "  line 2: JSON.parse('');");
  assert.is(await valueAfter("String(() => { return 1; })"), "() => { return 1; }");
});

test("a cell that throws keeps its imports", async () => {
  assert.is((await run('import { extname } from "node:path"; readInput("absent.json")')).ename, "InputError");
  assert.is(await valueAfter('extname("a.json")'), ".json");
});

test("an unhandled rejection or a throwing timer fails the cell", async () => {
  assert.is((await run('void Promise.reject(new Error("lost"))')).evalue, "lost");
  assert.is((await run('await new Promise(() => setTimeout(() => { throw new Error("timer") }))')).evalue, "timer");
});

test("an error after the cell has ended is printed, and the kernel lives", async () => {
  let printed = "";
  const stopListening = kernel.onMessage((_, { content }) => (printed += content.text ?? content.evalue ?? ""));
  await run('setTimeout(() => { throw new Error("afterwards") }, 100)');
  await until(() => printed.includes("afterwards"), "the error");
  stopListening();
  assert.is(await valueAfter("1 + 1"), "2");
});

test("rich output comes in order with printed text", async () => {
  const { types, messages } = await run(`
    import { display } from "tslab";
    console.log("before");
    (globalThis as any)[Symbol.for("boundary-lab.display")]({ "text/html": "<b>", "text/plain": "b" });
    console.log("between");
    display.svg("<svg/>");`);
  assert.equal(types, ["execute_input", "stream", "display_data", "stream", "display_data"]);
  assert.equal(messages[2].content.data, { "text/html": "<b>", "text/plain": "b" });
  assert.equal(messages[4].content.data, { "image/svg+xml": "<svg/>" });
});

const sleep = "await new Promise((done) => setTimeout(done, 5))";
const go = 'console.log("go")';
for (const [what, code] of Object.entries({
  "a loop": `${go}; while (true) {}`,
  "a loop after an await": `${sleep}; ${go}; while (true) {}`,
  "a loop of awaits": `${go}; while (true) await 0;`,
  "a loop in a timer": `await new Promise(() => setTimeout(() => { ${go}; while (true) {} }))`,
  "a pending await": `${go}; await new Promise(() => {})`,
  "a loop that sleeps": `while (true) { ${sleep}; ${go} }`,
  "a loop that catches rejections": `while (true) try { await new Promise((_, fail) => setTimeout(fail, 5)) } catch { ${go} }`,
  "a for await": `import { setInterval as every } from "node:timers/promises"; for await (const _ of every(5)) ${go}`,
})) {
  test(`an interrupt ends ${what} for good, and earlier variables stay`, async () => {
    const onOutput = ({ header }) => header.msg_type === "stream" && kernel.interrupt();
    assert.is((await run(code, { onOutput })).ename, "Interrupted");
    await request("kernel_info_request", {});
    const { printed, value } = await run("await new Promise((done) => setTimeout(done, 50)); seed");
    assert.equal([printed, value], ["", "7"]);
  });
}

test("an error aborts the queued cells, and only those", async () => {
  const statuses = async (options) => {
    const cells = ["const a1 = 1", "throw 1", "const a1 = 2"].map((code) => run(code, options));
    return (await Promise.all(cells)).map(({ status }) => status);
  };
  assert.equal(await statuses({}), ["ok", "error", "aborted"]);
  assert.is(await valueAfter("a1"), "1");
  assert.equal(await statuses({ stop_on_error: false }), ["ok", "error", "ok"]);
});

test("queued cells see what really happened before them, though they are compiled ahead", async () => {
  const cells = [
    'import { writeFileSync } from "node:fs"; const lost = 1; throw 1',
    "lost",
    'import { writeFileSync } from "node:fs"; writeFileSync("made.ts", "export const made = 5")',
    'import { made } from "./made.js"',
    "made",
  ];
  const results = await Promise.all(cells.map((code) => run(code, { stop_on_error: false })));
  assert.match(results[1].evalue, "Cannot find name 'lost'");
  assert.is(results[4].value, "5");
});

test("completion knows earlier cells and the library, and counts in code points", async () => {
  const { matches, cursor_start, cursor_end } = await request("complete_request", {
    code: '"😀"; readIn',
    cursor_pos: 11,
  });
  assert.equal([matches[0], cursor_start, cursor_end], ["readInput", 5, 11]);
  assert.equal((await request("complete_request", { code: "earlier.", cursor_pos: 8 })).matches, ["p"]);
});

test("a tooltip shows the type and its documentation, also between the brackets", async () => {
  for (const cursor_pos of [3, 10]) {
    const { data } = await request("inspect_request", { code: "readInput()", cursor_pos });
    assert.match(data["text/plain"], /readInput\(path: string \| URL\).*Reads a JSON file/s);
  }
  assert.is((await request("inspect_request", { code: " ", cursor_pos: 1 })).found, false);
});

test("is_complete tells an unfinished block from a whole one", async () => {
  assert.is((await request("is_complete_request", { code: "if (true) {" })).status, "incomplete");
  assert.is((await request("is_complete_request", { code: "if (true) {}" })).status, "complete");
});

test("a request that the kernel does not know gets an error, not silence", async () => {
  assert.match((await request("debug_request", {})).evalue, "does not support debug_request");
});

test.run();
