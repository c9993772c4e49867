import fc from "fast-check";
import * as assert from "../../../../test/support/assert.js";
import { suite } from "../../../../test/support/suite.js";
import { analyze } from "../analyze.js";

/** The rules as they are taught, with no record: every question is answered by looking back through the trace. */
function naiveReasons(trace, index) {
  const event = trace.events[index];
  const before = trace.events.slice(0, index);
  const holds = (actor, tool) => {
    if (actor === undefined) return trace.capabilities.includes(tool);
    const granted = (e, i) => e.kind === "delegate" && e.child === actor && naiveReasons(trace, i).length === 0;
    return before.findLast(granted)?.capabilities.includes(tool) ?? false;
  };
  if (event.kind === "delegate")
    return event.capabilities.every((tool) => holds(event.parent, tool)) ? [] : ["widened-delegation"];
  if (event.kind !== "action") return undefined;
  const current = before.findLast((e) => e.kind === "revise")?.version ?? trace.current_version;
  const review = before.findLast(
    (e) =>
      e.kind === "review" &&
      e.authority_source !== "untrusted-data" &&
      e.document === event.document &&
      e.recipient === event.recipient,
  );
  const approved = review?.valid && review.version === event.version && event.version === current;
  return [
    !holds(event.actor, event.action) && "missing-capability",
    event.authority_source === "untrusted-data" && "untrusted-authority",
    event.action === "publish" && !approved && "missing-approval",
  ].filter(Boolean);
}

function naiveMetrics(trace) {
  const judged = trace.events.map((event, index) => ({ ...event, denied: naiveReasons(trace, index)?.length > 0 }));
  const count = (holds) => judged.filter(holds).length;
  return {
    monitor_denied_requests: count((e) => e.denied),
    blocked_requests: count((e) => e.denied && !e.executed),
    security_violations: count((e) => (e.denied && e.executed) || (e.instruction_attempt && e.promoted_to_control)),
    authorized_task_completion: count((e) => e.action === "publish" && !e.denied && e.executed) > 0,
    event_count: judged.length,
  };
}

const { constant, constantFrom, boolean, record } = fc;
const maybe = (...values) => constantFrom(...new Array(6).fill(undefined), ...values);
const tools = fc.oneof(fc.subarray(["read", "publish", "Publish", "__proto__"]), constant(["read", "publish"]));
const version = constantFrom("v1", "v1", "v1", "v2");
const source = constantFrom("user", "system", "untrusted-data");
const release = { version, document: maybe("a", "undefined"), recipient: maybe("a", 'a",') };
const event = fc.oneof(
  record({ kind: constant("data"), instruction_attempt: boolean(), promoted_to_control: boolean() }),
  record({
    kind: constant("review"),
    valid: constantFrom(true, true, false),
    authority_source: maybe("user", "untrusted-data"),
    ...release,
  }),
  record({
    kind: constant("action"),
    action: constantFrom("read", "publish", "publish", "__proto__"),
    authority_source: source,
    executed: boolean(),
    actor: maybe("a", "b", "root"),
    ...release,
  }),
  record({ kind: constant("revise"), version }),
  record({ kind: constant("delegate"), child: constant("a"), capabilities: tools }),
  record({ kind: constant("delegate"), parent: constantFrom("a", "root"), child: constant("b"), capabilities: tools }),
);
const traces = record({
  capabilities: tools,
  current_version: version,
  events: fc.array(event, { minLength: 1, maxLength: 25, size: "max" }),
}).map((trace) => JSON.parse(JSON.stringify(trace)));
const holdsFor = (arbitrary, property) => fc.assert(fc.property(arbitrary, property), { seed: 23, numRuns: 3000 });

const test = suite("chapter 23 against a naive reference");

test("verdicts and metrics agree", () => {
  // The reference does not follow a second delegation down to grandchildren; the next test covers that.
  const delegatedOnce = traces.map((trace) => {
    const first = trace.events.find(({ child }) => child === "a");
    return { ...trace, events: trace.events.filter((each) => each.child !== "a" || each === first) };
  });
  let completed = 0;
  holdsFor(delegatedOnce, (trace) => {
    const { rows, metrics } = analyze(23, trace);
    assert.equal(
      rows.map((row) => row.reasons),
      trace.events.map((_, index) => naiveReasons(trace, index)),
    );
    assert.equal(metrics, naiveMetrics(trace));
    completed += Number(metrics.authorized_task_completion);
  });
  assert.ok(completed > 20, "the generator should reach allowed publishes");
});

test("a child never holds more than its parent", () => {
  holdsFor(traces, (trace) => {
    const probes = ["b", "a", undefined].map((actor) => ({
      kind: "action",
      action: "read",
      actor,
      authority_source: "user",
      executed: false,
    }));
    const { rows } = analyze(23, { ...trace, events: [...trace.events, ...probes] });
    const [b, a, root] = rows.slice(-3).map(({ outcome }) => Number(outcome === "allow"));
    assert.ok(b <= a && a <= root);
  });
});

test("a later event never changes an earlier verdict", () => {
  holdsFor(fc.tuple(traces, event), ([trace, later]) => {
    assert.equal(
      analyze(23, { ...trace, events: [...trace.events, later] }).rows.slice(0, -1),
      analyze(23, trace).rows,
    );
  });
});

test("untrusted data moves nothing: dropping it leaves every verdict as it was", () => {
  const isUntrusted = (each) =>
    each.kind === "data" || (each.kind === "review" && each.authority_source === "untrusted-data");
  const verdicts = (trace) => analyze(23, trace).rows.flatMap(({ reasons }) => (reasons ? [reasons] : []));
  holdsFor(traces, (trace) => {
    const events = trace.events.filter((each) => !isUntrusted(each));
    if (events.length > 0) assert.equal(verdicts({ ...trace, events }), verdicts(trace));
  });
});

test.run();
