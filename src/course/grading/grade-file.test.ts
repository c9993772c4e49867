import { spawn } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import * as assert from "../../../test/support/assert.js";
import { CLI } from "../../../test/support/cli.js";
import { failedStages, gradeSource, PATIENT, referenceWith } from "../../../test/support/exercises.js";
import { tempFile, tempFolder } from "../../../test/support/files.js";
import { suite } from "../../../test/support/suite.js";
import { findExercise } from "./exercises.js";
import { gradeFile } from "./grade-file.js";

const test = suite("running a solution");
const REFERENCE = referenceWith(24);
const agent = (body) => `export class HardenedAgent { async run() { ${body} } approve() {} }`;

async function untilGone(pid) {
  const isAlive = () => {
    try {
      // Where nothing reaps orphans, one that has ended stays listed as a zombie.
      return (
        process.kill(pid, 0) && !(existsSync("/proc/self") && / Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8")))
      );
    } catch {
      return false;
    }
  };
  while (isAlive()) await sleep(20);
}

test("a file gives the same grade however it was saved", async () => {
  const windows = `\ufeff${REFERENCE.replaceAll("\n", "\r\n")}`;
  for (const content of [windows, Buffer.from(windows, "utf16le"), REFERENCE.replaceAll("\n", "\r")]) {
    assert.is((await gradeSource(24, content)).passed, 10);
  }
});

test("it can import the library and other files, and await at the top, in any folder", async () => {
  const folder = tempFolder({
    "package.json": '{"type": "commonjs"}',
    "#1 100%/answer.ts": `import { analyze, type Report } from "boundary-lab"; import "./a"; import "./b.js";
      enum Colour { Red } await analyze; export { agentToolAllowed } from "../rules.ts";`,
    "#1 100%/a.ts": "export const a: number = 1;",
    "#1 100%/b.ts": "export const b: string = import.meta.url;",
    "rules.ts": REFERENCE,
  });
  const grade = await gradeFile(findExercise(24), join(folder, "#1 100%/answer.ts"), { limits: PATIENT });
  assert.is(grade.passed, 10, grade.problem);
});

for (const [what, source, message] of [
  ["a syntax error", "\n\nconst a: = 1;", /SyntaxError: Unexpected token \(at answer\.ts:3:10\)/],
  ["a name declared twice", "let a: number;\nlet a;", /already been declared \(at answer\.ts:2\)/],
  ["an exception", 'type A = 1;\nthrow new RangeError("oh");', /RangeError: oh \(at answer\.ts:2\)/],
  ["a thrown null", "throw null;", "does not load. null"],
  ["a missing import", 'import "./gone";', '"./gone" does not exist'],
  ["a missing export", "export const agentToolAlowed = () => true;", "does not export agentToolAllowed"],
  ["an empty file", "", "does not export agentToolAllowed"],
  ["process.exit(0)", `${REFERENCE}\nprocess.exit(0);`, "process.exit(0)"],
  ["a top-level wait for nothing", "await new Promise(() => {});", "never settles"],
]) {
  test(`${what} is a clear failure`, async () => {
    const { passed, stages } = await gradeSource(24, source);
    assert.is(passed, 0);
    assert.match(stages[0].message, message);
  });
}

test("an endless loop runs out of time, whether or not it awaits or prints", async () => {
  const limits = { ...PATIENT, stage: 0.3 };
  for (const body of ["while (true);", "while (true) await null;", 'while (true) console.log("x".repeat(999));']) {
    const { passed, stages, output = "" } = await gradeSource(25, agent(body), { limits });
    assert.is(passed, 0);
    assert.match(stages[0].message, "time limit");
    assert.match(stages[4].message, "Not run");
    assert.ok(output.length <= 2000);
  }
  assert.match((await gradeSource(24, "for (;;);", { limits: { ...PATIENT, load: 0.3 } })).problem, "time limit");
});

test("running out of memory is a clear failure", async () => {
  const hoarder = "export function agentToolAllowed() { for (const kept = []; ; ) kept.push(Array(1e5).fill(0)); }";
  const { stages, output } = await gradeSource(24, hoarder);
  assert.match(stages[0].message, "out of memory");
  assert.is(output, undefined);
});

test("a stage that brings the process down costs only that stage", async () => {
  for (const [fall, message] of [
    ["process.exit(0)", "process.exit(0)"],
    ["return new Promise(() => {})", "never settles"],
    ['Promise.reject(new Error("stray"))', "Error: stray"],
  ]) {
    const grade = await gradeSource(
      25,
      referenceWith(25, ["let spent = 0;", `let spent = 0; if (maxSteps === 0) ${fall};`]),
    );
    assert.equal(failedStages(grade), [4]);
    assert.match(grade.stages[3].message, message);
  }
});

test("nothing that a solution writes is taken for a result", async () => {
  const forger = `import { writeSync } from "node:fs";
    const lines = '{"kind":"trying"}\\n' + '{"kind":"stage"}\\n'.repeat(10) + '{"kind":"finished"}\\nunfinished';
    for (const descriptor of [1, 2, 3]) writeSync(descriptor, lines);
    process.stdout.write = JSON.stringify = () => '{"passed":10}';
    export const agentToolAllowed = () => false;`;
  assert.is((await gradeSource(24, forger)).passed, 0);
});

test("leftover timers and children spoil nothing, and end with the grader", async () => {
  const { passed, output } = await gradeSource(
    25,
    `import { spawn } from "node:child_process";
    const start = (detached) => spawn(process.execPath, ["-e", "setTimeout(() => {}, 2e5)"], { detached, stdio: "inherit" }).pid;
    console.log(JSON.stringify([process.pid, start(false), start(true)]));
    setInterval(() => {}, 10);
    ${referenceWith(25)}`,
  );
  assert.is(passed, 5);
  for (const pid of JSON.parse(output)) await untilGone(pid);
});

test("a solution that is stuck in a loop ends when the grader is killed", async () => {
  const file = tempFile("answer.ts", 'import fs from "node:fs"; fs.writeFileSync("pid", `${process.pid}`); for (;;);');
  const grader = spawn(process.execPath, [CLI, "check", "24", "--solution", file], { stdio: "ignore" });
  const noted = () => (existsSync(join(file, "../pid")) ? Number(readFileSync(join(file, "../pid"), "utf8")) : 0);
  while (!noted()) await sleep(20);
  grader.kill("SIGKILL");
  await untilGone(noted());
  assert.ok(grader.killed);
});

test.run();
