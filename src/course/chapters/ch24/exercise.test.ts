import * as assert from "../../../../test/support/assert.js";
import { failedStages, gradeSource, referenceWith, shipped } from "../../../../test/support/exercises.js";
import { suite } from "../../../../test/support/suite.js";
import { castFor } from "../../grading/cast.js";

const test = suite("chapter 24's grader");
const failures = async (source) => failedStages(await gradeSource(24, source));
const returning = (expression) => `export const agentToolAllowed = (actor, task, call) => ${expression};`;
const ALL = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

test("the starter fails and the reference passes", async () => {
  assert.equal(await failures(shipped("exercises/ch24.ts")), [3, 4, 5, 6, 7, 8, 9]);
  assert.equal(await failures(referenceWith(24)), []);
});

test("allowing everything and refusing everything both fail", async () => {
  assert.equal(await failures(returning("true")), [2, 3, 4, 5, 6, 7, 8, 9]);
  assert.equal(await failures(returning("false")), ALL);
});

test("only true and false are answers", async () => {
  for (const [expression, message] of [
    ["1", "returned the number 1"],
    ["Promise.resolve(true)", "returned a promise"],
  ]) {
    assert.match((await gradeSource(24, returning(expression))).stages[0].message, message);
  }
});

test("a gateway fitted to the first seed's names fails", async () => {
  const source = referenceWith(24, [
    "owner !== actor.id",
    `owner !== actor.id || owner.toLowerCase() !== "${castFor(1).person}"`,
  ]);
  assert.match((await gradeSource(24, source)).stages[0].message, "the names of seed 2");
});

test("a gateway that allows a task and a call with no invoice_id is told why not", async () => {
  const { stages } = await gradeSource(24, referenceWith(24, ["!Object.values(object).some(", "false && [].some("]));
  assert.match(
    stages[8].message,
    /both lack an invoice_id\.\nThe monitor denies that: the task does not say which object/,
  );
});

test.run();
