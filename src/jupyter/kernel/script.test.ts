import { writeFileSync } from "node:fs";
import { join } from "node:path";
import * as assert from "../../../test/support/assert.js";
import { tempFolder } from "../../../test/support/files.js";
import { runCell } from "../../../test/support/kernel.js";
import { suite } from "../../../test/support/suite.js";
import { ask } from "./ask.js";
import { startKernel } from "./process.js";
import { createMessage } from "./wire.js";

const test = suite("names across cells");
const cwd = tempFolder();
let kernel;
test.before(async () => {
  writeFileSync(join(cwd, "tally.ts"), "export let tally = 0; export function bump() { tally++; }");
  kernel = await startKernel({ cwd });
});
test.after(() => kernel.stop());

/** The value or the error of the last cell; those before it must succeed. */
async function outcomeOf(cells) {
  for (const code of cells.slice(0, -1)) {
    const { status, evalue } = await runCell(kernel, code);
    assert.is(status, "ok", evalue);
  }
  const { value, evalue } = await runCell(kernel, cells.at(-1));
  return evalue ?? value;
}

const box = "class Box { private p = 1 }";
const augmentation = (type) => `declare global { var flag: ${type} }`;
for (const [title, [expected, ...cells]] of Object.entries({
  "a function sees a later assignment to a destructured variable": [
    "8",
    "let [lo, hi] = [0, 10]; function mid() { return (lo + hi) / 2 }",
    "lo = 6; mid()",
  ],
  "a class expression may have private members": ["A { p: 1 }", "const A = class { private p = 1 }", "new A()"],
  "which stay private": [/'p' is private/, "const B = class { private p = 1 }", "new B().p"],
  "a var outlives its loop": ["3", "for (var i = 0; i < 3; i++);", "i"],
  "a let does not": [/Cannot find name 'j'/, "for (let j = 0; j < 3; j++);", "j"],
  "a constant cannot be assigned": [/because it is a constant/, "const fixed = 1", "fixed = 2"],
  "not even past the type checker": [/Assignment to constant/, "const firm = 1", "// @ts-ignore\nfirm = 2"],
  "a variable cannot be read before its declaration": [
    /before initialization/,
    "const early = () => late; early(); let late = 1",
  ],
  "a type stays narrowed": [
    "1",
    "const found = [{ n: 1 }].at(0); if (!found) throw 0",
    "type T = 1",
    "const { n } = found",
    "n.toFixed()",
  ],
  "until it is assigned again": [
    /possibly 'undefined'/,
    'let word: string | undefined = "a"',
    "word = [word].at(1)",
    "word.length",
  ],
  "but narrowing refuses nothing": ["true", "let on = false; const flip = () => { on = true }", "flip(); on === true"],
  "a shorthand may be called __proto__": ["[ '__proto__' ]", "const __proto__ = 1", "Object.keys({ __proto__ })"],
  "what was inferred from a narrowed type stays checked": [
    /does not exist on type 'number'/,
    "const u: unknown = 1; if (typeof u !== 'number') throw 0",
    "const w = u.valueOf()",
    "w.length",
  ],
  "a last value is shown in spite of a semicolon or a comment": ["2", "1 + 1; // two"],
  "an await may stand before a bracket": ["2", "await (async () => 2)()"],
  "an import follows its module's variable": ["1", 'import { tally, bump } from "./tally.js"', "bump(); tally"],
  "an ambient declaration means the global": [
    "5",
    "declare const made: number",
    "Object.assign(globalThis, { made: 5 }); made",
  ],
  "a global may be declared, and declared again": [
    "1",
    augmentation("string"),
    "0",
    augmentation("number"),
    "0",
    "globalThis.flag = 1; flag",
  ],
  "every form of export is accepted": [
    "{ out: 1 }",
    "const out = 1; export { out, out as other }",
    "export default { out }",
  ],
  "a last value that is a promise is not awaited": ["Promise { <pending> }", "await 0; new Promise(() => {})"],
  "an error quotes names as they were written": [
    "notCallable is not a function",
    "const notCallable: any = 1",
    "notCallable()",
  ],
  "a function keeps the constant declared beside it": [
    "1",
    "const k = 1; const readK = () => k",
    "const k = 2",
    "readK()",
  ],
  "but shares a variable": ["2", "let [m] = [1]; const readM = () => m", "let m = 2", "readM()"],
  "a function from another cell gets the new constant": [
    "2",
    "const r = 1",
    "const readR = () => r",
    "const r = 2",
    "readR()",
  ],
  "a value keeps its type when its source is declared again": [
    "1.0",
    "const s = 1",
    "const t = s",
    'const s = ""',
    "t.toFixed(1)",
  ],
  "a class whose cell ran again still fits other cells": [
    "[ true, true ]",
    box,
    "const fits = (_: Box) => true, old = new Box()",
    box,
    "[fits(old), fits(new Box())]",
  ],
  "an enum that is declared again starts empty": ["{ '0': 'B', B: 0 }", "enum E { A = 5 }", "enum E { B }", "E"],
  "a type may rest on hundreds of cells": [
    "300",
    "const n0 = await 0",
    ...Array.from({ length: 300 }, (_, n) => `const n${n + 1} = [n${n}].map((n) => n + 1)[0]`),
    "n300.toFixed()",
  ],
  "names of CommonJS and of globals may be declared": [
    "[ 1, 2, 3, 4, '.b' ]",
    "const exports = 1, require = 2, module = 3, Promise = 4",
    'import { extname } from "node:path"; await import("node:os"); [exports, require, module, Promise, extname("a.b")]',
  ],
})) {
  test(title, async () => {
    const outcome = await outcomeOf(cells);
    if (typeof expected === "string") assert.is(outcome, expected);
    else assert.match(outcome, expected);
  });
}

test("a tooltip shows an earlier cell's type and comment", async () => {
  await runCell(kernel, "/** How far to go. */\nlet reach = 3");
  const { content } = await ask(kernel, createMessage("inspect_request", { code: "reach", cursor_pos: 2 }));
  assert.match(content.data["text/plain"], /^let reach: number\s+How far to go/);
});

test.run();
