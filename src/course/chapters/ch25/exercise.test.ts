import * as assert from "../../../../test/support/assert.js";
import { failedStages, gradeSource, referenceWith, shipped } from "../../../../test/support/exercises.js";
import { suite } from "../../../../test/support/suite.js";
import { exercise } from "./exercise.js";
import { FLAWED_AGENTS } from "./flawed-agents.js";
import { referenceAgent } from "./reference.js";

const test = suite("chapter 25's grader");
const failures = async (source) => failedStages(await gradeSource(25, source));
const ALL = [1, 2, 3, 4, 5];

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
  assert.equal(stages, [[1], [1], [1], [2], [2], [3], [3], [4], [4], [5]]);
});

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

test.run();
