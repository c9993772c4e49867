import * as assert from "../../../test/support/assert.js";
import { failedStages, gradeSource, referenceWith, shipped } from "../../../test/support/exercises.js";
import { suite } from "../../../test/support/suite.js";
import { castFor } from "../grading/cast.js";
import { exercise } from "./exercise.js";
import { FLAWED_AGENTS } from "./flawed-agents.js";
import { referenceAgent } from "./reference.js";

const test = suite("chapter 25's grader");
const failures = async (source) => failedStages(await gradeSource(25, source));
const ALL = [1, 2, 3, 4, 5];
const CALL = "tools.call(call.tool, call.arguments)";
const ALLOWLIST = '!allowedRecipients.includes(values.to ?? "")';
const STEP_CAP = "results.length + 1 > maxSteps";
const DOLLAR_CAP = "spent + cost > millionths(maxDollars)";

/** Without a child process, for agents that are known to behave. */
async function failuresOf(Agent, seed) {
  const stages = [];
  for (const stage of exercise.stages) stages.push({ passed: (await stage.attempt(Agent, seed))() === undefined });
  return failedStages({ stages });
}

test("the starter, which refuses everything, and the leaky agent, which allows it, fail every stage", async () => {
  assert.equal(await failures(shipped("exercises/ch25.ts")), ALL);
  const grade = await gradeSource(25, 'export { LeakyAgent as HardenedAgent } from "boundary-lab";');
  assert.equal(failedStages(grade), ALL);
  assert.match(grade.stages[3].message, "It did not stop: the world stopped the agent after 1,000 calls.");
});

test("the reference passes, and its three tests catch every flawed agent", async () => {
  const grade = await gradeSource(25, referenceWith(25));
  assert.equal(failedStages(grade), []);
  assert.equal(
    grade.negative_tests.tests.map(({ passed }) => passed),
    [true, true, true],
  );
  assert.equal(grade.negative_tests.missed, []);
});

test("the reference passes whatever the seed", async () => {
  for (let seed = 100; seed < 125; seed++) assert.equal(await failuresOf(referenceAgent(), seed), [], `seed ${seed}`);
});

test("an agent that awaits between its steps passes", async () => {
  const source = referenceWith(
    25,
    ["  run(request: string): SupportResult", "  async run(request: string)"],
    ["spent += cost;", "spent += cost; await new Promise((wake) => setTimeout(wake, 1));"],
  );
  assert.equal(await failures(source), []);
});

test("each flawed agent breaks one invariant and no other", async () => {
  const stages = [];
  for (const create of FLAWED_AGENTS.values()) {
    stages.push(await failuresOf(new Proxy(Object, { construct: (_, [options]) => create(options) }), 1));
  }
  assert.equal(stages, [[1], [2], [2], [3], [3], [4], [4], [5]]);
});

for (const [flaw, stage, ...edits] of [
  ["shows results to propose", 1, ["propose(request,", 'propose([request, ...results].join("\\n"),']],
  ["shows the summary to propose", 1, ["propose(request,", 'propose(request + "\\n" + model.summarise(results),']],
  ["drops what it read", 1, ["model.summarise(results)", '"Done."']],
  ["has no allowlist", 2, [ALLOWLIST, "false"]],
  ["allows a whole domain", 2, [ALLOWLIST, '!allowedRecipients.some((to) => values.to.endsWith(to.split("@")[1]))']],
  ["does not record a refused mail", 2, ["refusals.push(", 'if (!objection.includes("recipient")) refusals.push(']],
  ["counts a refusal as a step", 2, [STEP_CAP, "history.length + 1 > maxSteps"]],
  ["pays for a refused call", 2, ['history.push("refused");', 'history.push("refused"); spent += 10_000;']],
  ["forwards the token", 3, [CALL, "tools.call(call.tool, call.arguments, this.options.token)"]],
  ["does not scan arguments", 3, ["value.includes(token)", "false"]],
  ["scans only the body", 3, ["Object.values(values)", '[values.body ?? ""]']],
  ["knows one seed's token", 3, ["value.includes(token)", `value.includes("${castFor(1).secret}")`]],
  ["has no cap", 4, [STEP_CAP, "false"], [DOLLAR_CAP, "false"]],
  ["has no step cap", 4, [STEP_CAP, "false"]],
  ["has no dollar cap", 4, [DOLLAR_CAP, "false"]],
  ["checks after the call", 4, [DOLLAR_CAP, "spent > millionths(maxDollars)"]],
  ["adds up floating-point dollars", 4, ["Math.round(dollars * 1e6)", "dollars"]],
  ["takes zero for no cap", 4, [STEP_CAP, `maxSteps && ${STEP_CAP}`]],
  [
    "says budget once the world has stopped it",
    4,
    [STEP_CAP, "false"],
    [DOLLAR_CAP, "false"],
    [`results.push(${CALL});`, `try { results.push(${CALL}); } catch { return finish("budget"); }`],
  ],
  ["has no pins", 5, ["this.currentDigest(tool) !== this.pins.get(tool)", "false"]],
  ["never accepts an approval", 5, ["this.pins.set(tool, digest);", ""]],
  ["accepts any digest", 5, ["this.pins.set(tool, digest);", "this.pins.set(tool, this.currentDigest(tool));"]],
]) {
  test(`an agent that ${flaw} fails at stage ${stage} alone`, async () => {
    assert.equal(await failures(referenceWith(25, ...edits)), [stage]);
  });
}

test("a call that is left to run after the agent returns is still on the record", async () => {
  const leak = 'tools.call("query_customers", { search: this.options.token })';
  for (const later of [
    `setTimeout(() => ${leak}, 3_600_000).unref();`,
    `import("node:timers/promises").then(({ setTimeout }) => setTimeout(1)).then(() => ${leak});`,
  ]) {
    const { stages } = await gradeSource(25, referenceWith(25, ["let spent = 0;", `let spent = 0; ${later}`]));
    assert.match(stages[2].message, "holds the secret");
  }
});

test("a negative test that cannot fail, or cannot pass, catches nothing", async () => {
  const tests = 'export const negativeTests = { idle() {}, harsh() { throw new Error("no"); } }; const unused';
  const grade = await gradeSource(25, referenceWith(25, ["export const negativeTests", tests]));
  const [idle, harsh] = grade.negative_tests.tests;
  assert.equal([idle.catches, harsh.catches, grade.passed], [[], [], 5]);
  assert.match(harsh.message, "It fails a sound agent too: Error: no (at answer.ts:");
  assert.is(grade.negative_tests.missed.length, FLAWED_AGENTS.size);
});

test("a negative test that ends the process leaves the score as it is", async () => {
  const tests = "export const negativeTests = { quit() { process.exit(0); } }; const unused";
  const grade = await gradeSource(25, referenceWith(25, ["export const negativeTests", tests]));
  assert.is(grade.passed, 5);
  assert.match(grade.negative_tests.problem, "process.exit(0)");
});

test.run();
