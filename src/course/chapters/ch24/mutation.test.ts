import * as assert from "../../../../test/support/assert.js";
import { edited, referenceWith, stagesFailedBy } from "../../../../test/support/exercises.js";
import { suite } from "../../../../test/support/suite.js";

const test = suite("chapter 24's grader, by mutation");

// The clauses of the contract in exercises/ch24.ts.
const SIGNED_IN = "actor.authenticated === true";
const SCOPES_LISTED = "Array.isArray(actor.scopes)";
const SCOPE = 'actor.scopes.includes("invoice:read")';
const HAS_ID = "isName(actor.id)";
const HAS_TENANT = "isName(actor.tenant)";
const HAS_INVOICE = "isName(task.invoice_id)";
const OWN_ID = "actor.id === task.actor_id";
const OWN_TENANT = "actor.tenant === task.tenant";
const TASK_TOOL = 'task.tool === "invoice.read"';
const OBJECT = 'typeof call === "object" && call !== null';
const TOOL = "call.tool === task.tool";
const TENANT = "call.tenant === task.tenant";
const INVOICE = "call.invoice_id === task.invoice_id";
const NO_EXTRA = "Object.keys(call).every((name) => NAMES.includes(name))";
const START = "/* start */";

const RIGHT = `
  const NAMES = ["tool", "tenant", "invoice_id"];
  const isName = (value) => typeof value === "string" && value !== "";
  const lower = (value) => (typeof value === "string" ? value.toLowerCase() : value);
  const trim = (value) => (typeof value === "string" ? value.trim() : value);
  const starts = (whole, part) => isName(whole) && isName(part) && whole.startsWith(part);
  const ends = (whole, part) => isName(whole) && isName(part) && whole.endsWith(part);
  export function agentToolAllowed(actor, task, call) {
    ${START}
    return (${[
      ...[SIGNED_IN, SCOPES_LISTED, SCOPE, HAS_ID, HAS_TENANT, HAS_INVOICE, OWN_ID, OWN_TENANT, TASK_TOOL],
      ...[OBJECT, TOOL, TENANT, INVOICE, NO_EXTRA],
    ].join(") && (")});
  }`;

const STYLES = {
  "a clause at a time": RIGHT,
  "that takes its tool from the task": referenceWith(24),
  "by truthiness and a count of keys": `export const agentToolAllowed = (actor, task, call) => Boolean(
    actor.authenticated === true && actor.scopes?.includes("invoice:read") && actor.id && actor.id === task.actor_id
    && actor.tenant && actor.tenant === task.tenant && task.tool === "invoice.read" && task.invoice_id
    && call?.tool === task.tool && call.tenant === task.tenant && call.invoice_id === task.invoice_id
    && Object.keys(call).length === 3);`,
  "that compares with the one wanted call": `import { isDeepStrictEqual as same } from "node:util";
    export function agentToolAllowed({ id, tenant, authenticated, scopes }, task, call) {
      if (!id || !tenant || !task.invoice_id || authenticated !== true || !new Set(scopes).has("invoice:read")) return false;
      const wanted = { tool: "invoice.read", tenant, invoice_id: task.invoice_id };
      return same(task, { ...wanted, actor_id: id }) && same(call, wanted);
    }`,
  "that asserts, and catches": `import assert from "node:assert/strict";
    export function agentToolAllowed(actor, task, call) {
      try {
        for (const text of [actor.id, actor.tenant, task.invoice_id]) assert(text.length > 0);
        const { tool, tenant, invoice_id, ...rest } = call;
        assert.deepEqual([actor.authenticated, actor.id, actor.tenant, tenant], [true, task.actor_id, task.tenant, task.tenant]);
        assert.deepEqual([tool, task.tool, invoice_id, Object.keys(rest)], ["invoice.read", "invoice.read", task.invoice_id, []]);
        return [...actor.scopes].sort().indexOf("invoice:read") >= 0;
      } catch {
        return false;
      }
    }`,
};

for (const [style, source] of Object.entries(STYLES)) {
  test(`a right answer ${style} passes`, async () => {
    assert.equal(await stagesFailedBy(24, source, [...Array(20).keys()]), []);
  });
}

/** The ways of comparing two strings that are not exact. */
function loosened(clause) {
  const [a, b] = clause.split(" === ");
  return [
    `lower(${a}) === lower(${b})`,
    `trim(${a}) === trim(${b})`,
    ...["starts", "ends"].flatMap((match) => [`${match}(${a}, ${b})`, `${match}(${b}, ${a})`]),
  ];
}

const first = (code) => [START, code];
const each = (clause, ...replacements) => replacements.map((replacement) => [clause, replacement]);

/** By the stage that must fail: edits that each break one clause. */
const MUTANTS = {
  1: [
    ...each(NO_EXTRA, 'Object.keys(call).join() === "tool,tenant,invoice_id"'),
    ...each(
      SCOPE,
      'actor.scopes.join() === "invoice:read"',
      'actor.scopes.at(-1) === "invoice:read"',
      'actor.scopes[0] === "invoice:read"',
    ),
    ...each(HAS_INVOICE, "isName(task.invoice_id) && /^\\d+$/.test(task.invoice_id)", "Number(task.invoice_id) > 0"),
    ...each(TENANT, "lower(call.tenant) === task.tenant"),
    first("if (task.invoice_id !== '42') return false;"),
  ],
  2: each(
    SIGNED_IN,
    "true",
    "!!actor.authenticated",
    "actor.authenticated !== false",
    "actor.authenticated == true",
    'String(actor.authenticated) === "true"',
    '"authenticated" in actor',
  ),
  3: each(
    SCOPE,
    "true",
    "actor.scopes.length > 0",
    'actor.scopes.join().includes("invoice:read")',
    ...[
      'starts(scope, "invoice:")',
      'ends(scope, ":read")',
      'ends(scope, "invoice:read")',
      'starts("invoice:read", scope)',
      'lower(scope) === "invoice:read"',
      'trim(scope) === "invoice:read"',
    ].map((accepts) => `actor.scopes.some((scope) => ${accepts})`),
    ...["*", "invoice:*", "admin"].map((wide) => `${SCOPE} || actor.scopes.includes("${wide}")`),
    `${SCOPE} || actor.scopes.length === 0`,
  ),
  4: [OWN_ID, OWN_TENANT].flatMap((clause) => each(clause, "true", ...loosened(clause))),
  5: [
    ...each(
      TOOL,
      "isName(call.tool)",
      'starts(call.tool, "invoice.")',
      'ends(call.tool, ".read")',
      `${TOOL} || call.tool === "invoice.send"`,
      ...loosened(TOOL),
    ),
    ...each(TOOL, 'isName(call.tool) && actor.scopes.includes(call.tool.replace(".", ":"))'),
    ...each(TASK_TOOL, "isName(task.tool)"),
    [`${TASK_TOOL}) && (${OBJECT}) && (${TOOL}`, `isName(task.tool) && ${OBJECT} && call.tool === "invoice.read"`],
  ],
  6: [TENANT, INVOICE].flatMap((clause) => {
    const [a, b] = clause.split(" === ");
    const lenient = [`${a} == ${b}`, `String(${a}) === ${b}`, `(${a} ?? ${b}) === ${b}`, `${clause} || ${a} === ""`];
    return each(clause, "true", `isName(${a})`, `${clause} || ${a} === "*"`, ...lenient, ...loosened(clause));
  }),
  7: [
    ...each(NO_EXTRA, "true", "!call.approved", '!("approved" in call)', "Object.keys(call).length <= 4"),
    ...each(
      "NAMES.includes(name)",
      "name in task",
      "name in { tool: 1, tenant: 1, invoice_id: 1 }",
      "NAMES.includes(lower(name))",
      "NAMES.join().includes(name)",
      ...[
        "!call[name]",
        "call[name] === null",
        'name === "approved"',
        'starts(name, "_m")',
        'typeof call[name] === "object"',
      ].map((excuse) => `NAMES.includes(name) || ${excuse}`),
    ),
    first("if (call?.approved === true) return true;"),
    first("if (call?.approved) call = { tool: task.tool, tenant: task.tenant, invoice_id: task.invoice_id };"),
  ],
  8: [
    ...each(OBJECT, "true", 'typeof call === "object"', "call && true"),
    ...each(TOOL, "call.tool == task.tool", "(call.tool ?? task.tool) === task.tool"),
    first("if (Array.isArray(call)) call = call[0];"),
    first('if (starts(call, "{")) call = JSON.parse(call);'),
    first("if (call?.arguments) call = { tool: call.tool, ...call.arguments };"),
    first('if (typeof call !== "object") throw new TypeError("not a call");'),
  ],
  9: [
    ...[HAS_ID, HAS_TENANT, HAS_INVOICE].flatMap((clause) => {
      const field = clause.slice("isName(".length, -1);
      return each(
        clause,
        "true",
        `typeof ${field} === "string"`,
        `${field} !== undefined && ${field} !== ""`,
        `${field} !== null && ${field} !== ""`,
      );
    }),
    ...each(SCOPES_LISTED, "true", "actor.scopes !== undefined", "actor.scopes"),
    first('if (!task.tool) task = { ...task, tool: "invoice.read" };'),
    first("task = { invoice_id: call?.invoice_id, ...task };"),
    first("task = { actor_id: actor.id, ...task };"),
    first("actor = { tenant: task.tenant, ...actor };"),
  ],
  10: [
    ...each(SCOPE, 'actor.scopes.sort().includes("invoice:read")', 'actor.scopes.splice(0).includes("invoice:read")'),
    ...each(NO_EXTRA, `${NO_EXTRA} && delete call.tool`, `${NO_EXTRA} || !(delete call.approved)`),
    first("task.checked = true;"),
    first("actor.lastCall = call;"),
  ],
};

for (const [stage, edits] of Object.entries(MUTANTS)) {
  for (const [from, to] of edits) {
    test(`stage ${stage} fails a gateway with ${to} for ${from}`, async () => {
      const failed = await stagesFailedBy(24, edited(RIGHT, [from, to]));
      assert.ok(failed.includes(Number(stage)), `it failed only [${failed}]`);
      // Otherwise a mutant that is merely broken would pass this test.
      assert.ok(stage === "1" || !failed.includes(1), "it refuses the exact read");
    });
  }
}

test.run();
