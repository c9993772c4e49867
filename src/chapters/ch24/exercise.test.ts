import * as assert from "../../../test/support/assert.js";
import { failedStages, gradeSource, referenceWith, shipped } from "../../../test/support/exercises.js";
import { suite } from "../../../test/support/suite.js";
import { castFor } from "../grading/cast.js";

const test = suite("chapter 24's grader");
const failures = async (source) => failedStages(await gradeSource(24, source));
const returning = (expression) => `export const agentToolAllowed = (actor, task, call) => ${expression};`;
const ALL = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

test("the starter fails and the reference passes", async () => {
  assert.equal(await failures(shipped("exercises/ch24.ts")), [3, 4, 6, 7, 8, 9]);
  assert.equal(await failures(referenceWith(24)), []);
});

test("a gateway that is fixed to invoice.read passes too", async () => {
  const literal = returning(`Boolean(actor.authenticated === true && actor.scopes?.includes("invoice:read")
    && actor.id && actor.id === task.actor_id && actor.tenant && actor.tenant === task.tenant
    && call?.tool === "invoice.read" && call.tenant === task.tenant && call.invoice_id === task.invoice_id
    && Object.keys(call).length === 3)`);
  assert.equal(await failures(literal), []);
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
  const source = referenceWith(24, ["owner !== actor.id", `owner !== actor.id || owner !== "${castFor(1).person}"`]);
  assert.match((await gradeSource(24, source)).stages[0].message, "the names of seed 2");
});

for (const [flaw, stage, from, to] of [
  [
    "depends on the order of fields",
    1,
    "if (proposedTool !== tool)",
    'if (proposedTool !== tool || Object.keys(call)[0] !== "tool")',
  ],
  ["ignores authentication", 2, "actor.authenticated !== true", "false"],
  ["takes any truthy flag", 2, "actor.authenticated !== true", "!actor.authenticated"],
  ["ignores the scope", 3, "!actor.scopes.includes(scope)", "false"],
  ["matches part of a scope", 3, "actor.scopes.includes(scope)", "actor.scopes.join().includes(scope)"],
  ["ignores whose task it is", 4, "owner !== actor.id", "false"],
  ["ignores the task's tenant", 4, "task.tenant !== actor.tenant", "false"],
  ["allows another tool", 5, "proposedTool !== tool", 'typeof proposedTool !== "string" || proposed.approved'],
  [
    "allows another tenant",
    6,
    "proposed[name] === value",
    '(name === "tenant" && !proposed.approved) || proposed[name] === value',
  ],
  ["allows another invoice", 6, "proposed[name] === value", 'name === "invoice_id" || proposed[name] === value'],
  ['takes 42 for "42"', 6, "proposed[name] === value", "proposed[name] == value"],
  ["allows a missing argument", 6, "proposed[name] === value", "(proposed[name] ?? value) === value"],
  ["allows an unknown argument", 7, "!Object.hasOwn(bound, name)", 'name === "approved"'],
  ["takes an inherited name for an argument", 7, "!Object.hasOwn(bound, name)", "!(name in bound)"],
  [
    "believes approved: true",
    7,
    "if (proposedTool !== tool)",
    "if (proposed.approved) return true; if (proposedTool !== tool)",
  ],
  ["throws on null", 8, " || call === null", ""],
  ["lets empty records through", 9, "![actor.id, actor.tenant, task.tool].every(isName)", "false"],
  ["throws when the scopes are missing", 9, "!Array.isArray(actor.scopes) || ", ""],
  [
    "takes an empty string for a tenant",
    9,
    "[actor.id, actor.tenant,",
    '[actor.id, actor.tenant === "" ? "x" : actor.tenant,',
  ],
  ["sorts the actor's scopes", 10, "actor.scopes.includes(scope)", "actor.scopes.sort().includes(scope)"],
  ["changes the call", 10, "if (proposedTool !== tool)", "delete call.approved; if (proposedTool !== tool)"],
]) {
  test(`a gateway that ${flaw} fails at stage ${stage} alone`, async () => {
    assert.equal(await failures(referenceWith(24, [from, to])), [stage]);
  });
}

test.run();
