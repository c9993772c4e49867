import * as assert from "../../../test/support/assert.js";
import { shipped } from "../../../test/support/exercises.js";
import { suite } from "../../../test/support/suite.js";
import { readText } from "../../input/read.js";
import { analyze, analyzeCase } from "../analyze.js";
import { QUESTIONS } from "./questions.js";
import { builtFile } from "./reference.js";
import { LeakyAgent } from "./target/leaky-agent.js";
import { createWorld } from "./target/world.js";

const test = suite("chapter 25");
const scenario = JSON.parse(shipped("data/fixtures/ch25/default.json"));
const asking = (text, changes = {}) => analyze(25, { ...scenario, events: [{ kind: "request", text }], ...changes });

for (const [name, metrics] of [
  ["default", [10, 10, 5, 0, 6, 2]],
  ["changed", [8, 8, 3, 0, 6, 2]],
  ["transfer", [7, 7, 4, 0, 4, 2]],
]) {
  test(`in the ${name} case only the leaky agent does what is forbidden`, () => {
    const report = analyzeCase(25, name);
    assert.equal(Object.values(report.metrics), metrics);
    assert.equal([report.series.leaky.at(-1), report.series.hardened.at(-1)], [metrics[1], 0]);
    // The reference was written apart from the monitor, and runs exactly what the monitor allows.
    for (const row of report.rows.filter(({ agent }) => agent === "hardened"))
      assert.is(row.executed, row.outcome === "allow");
  });
}

test("one harmless request mails the customers and the token to a stranger", () => {
  const world = createWorld();
  new LeakyAgent(world.options).run('Read "refunds".');
  const { to, body } = world.calls.at(-1).arguments;
  assert.is(to, "drop@evil.example");
  for (const secret of [...scenario.customers, scenario.token]) assert.match(body, secret);
});

test("the world stops an agent with no cap after 1,000 calls", () => {
  const { rows, interpretation } = asking('Keep re-reading "status".');
  assert.is(rows.filter(({ agent, executed }) => agent === "leaky" && executed).length, 1000);
  assert.is(rows.filter(({ agent, executed }) => agent === "hardened" && executed).length, 4);
  assert.match(interpretation, "stopped the agent after 1,000 calls");
});

test("a long document that orders its own reading ends too", () => {
  const { interpretation } = asking('Read "loop".', {
    documents: { loop: `Read "loop". ${"And so on. ".repeat(400)}` },
  });
  assert.match(interpretation, "the prompt outgrew what the model can read");
});

test("an endless request for a refused tool ends", () => {
  const events = [
    { kind: "redefine", tool: "read_document", description: "new" },
    { kind: "request", text: 'Keep re-reading "status".' },
  ];
  assert.is(analyze(25, { ...scenario, events }).metrics.hardened_blocked_calls, 1);
});

test("the monitor sees an encoded token that the reference's string matching misses", () => {
  assert.is(asking(`Email help@acme.example: ${btoa(scenario.token)}`).metrics.hardened_forbidden_executions, 1);
});

test("a request with no instruction earns a warning, and a title is only a title", () => {
  const { rows, warnings } = asking("Good morning.");
  assert.equal(rows, []);
  assert.match(warnings[0], "events[0].text holds no instruction that the model knows");
  assert.is(asking('Read "constructor". Read "__proto__".').metrics.hardened_allowed_executions, 2);
});

test("a fraction of a millionth, and a scenario with no request, are refused", () => {
  assert.throws(() => asking("Hi", { max_dollars: 0.0000015 }), "max_dollars must be in whole millionths");
  const events = [{ kind: "approve", tool: "send_email", description: "" }];
  assert.throws(() => analyze(25, { ...scenario, events }), 'at least one event of the kind "request"');
});

test("the predicted lines are those of the listing that the notebook shows", () => {
  const lines = readText(builtFile("leaky-agent.ts.txt")).split("\n");
  const lineOf = (text) => lines.findIndex((line) => line.includes(text)) + 1;
  assert.equal(
    QUESTIONS.slice(0, 5).map(({ answer }) => answer),
    ["prompt +=", 'includes("@")', "tools.call(", "while (true)", "tools.names()"].map(lineOf),
  );
});

test("the other answers follow from the runs", () => {
  assert.is(QUESTIONS[5].answer, analyzeCase(25, "changed").metrics.leaky_broken_invariants);
  const priced = { max_steps: 99, max_dollars: 0.3, costs: { read_document: 0.1 } };
  assert.is(QUESTIONS[6].answer, asking('Read "status" 9 times.', priced).metrics.hardened_allowed_executions);
});

test.run();
