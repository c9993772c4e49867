import {
  appendFileSync,
  chmodSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import * as assert from "../../../test/support/assert.js";
import { tempFolder } from "../../../test/support/files.js";
import { suite } from "../../../test/support/suite.js";
import { packagePath } from "../../node/package-path.js";
import { loadPolicy } from "../../node/policy/load.js";
import { audit } from "../audit/audit.js";
import { createGuard } from "./public.js";

const test = suite("the guard's log");
const folder = tempFolder();
const OPEN = { version: 1, default: "allow" };
const SECRET = "s3cr3t/upstream+0042";

let logs = 0;
const newLog = () => join(folder, `${logs++}.jsonl`);
const recordsOf = (log) =>
  readFileSync(log, "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
const echoTo = (log, policy = OPEN) => createGuard({ policy, log }).wrap({ echo: async (values) => values }).echo;

async function audited(log, policy = OPEN) {
  const results = [];
  for await (const result of audit([log], { policy })) results.push(result);
  return results;
}

test("the decision is in the file before the effect, and the result after it", async () => {
  const log = newLog();
  const types = () => recordsOf(log).map(({ type }) => type);
  const { look } = createGuard({ policy: OPEN, log, request: "Look." }).wrap({ look: types });
  assert.equal(await look(), ["start", "message", "call"]);
  assert.equal(
    recordsOf(log)
      .map(({ version, seq, type }) => [version, seq, type])
      .at(-1),
    [1, 3, "result"],
  );
});

test("a log is private, even one that was there before", () => {
  const log = newLog();
  writeFileSync(log, "");
  chmodSync(log, 0o644);
  createGuard({ policy: OPEN, log });
  if (process.platform !== "win32") assert.is(statSync(log).mode & 0o777, 0o600);
});

test("while the log cannot be written calls are refused and cost nothing, and nothing is lost", async () => {
  const log = newLog();
  const policy = { ...OPEN, budget: { steps: 2 } };
  let runs = 0;
  const { block, work } = createGuard({ policy, log }).wrap({
    block() {
      renameSync(log, `${log}.aside`);
      mkdirSync(log);
    },
    work: () => ++runs,
  });
  await block();
  await assert.rejects(work(), /the log cannot be written .*is a folder/);
  rmSync(log, { recursive: true });
  renameSync(`${log}.aside`, log);
  assert.is(await work(), 1);
  const [{ calls, metrics, warnings }] = await audited(log, policy);
  assert.equal([calls, metrics.execution_unknown, warnings], [2, 0, []]);
});

test("interleaved runs are one transcript each, and a run without calls is none", async () => {
  const log = newLog();
  const [, one, other] = [echoTo(log), echoTo(log), echoTo(log)];
  await Promise.all([one({}), other({}), one({})]);
  assert.equal(
    (await audited(log)).map(({ format, calls }) => [format, calls]),
    [
      ["guard-log", 2],
      ["guard-log", 1],
    ],
  );
});

test("a line that is cut anywhere spoils neither its own run nor one that appends after it", async () => {
  const whole = newLog();
  await echoTo(whole)({ text: 'é "\\ 😀', list: [1.5, -2e-7, true, null, {}] });
  const [start, call, result] = readFileSync(whole, "utf8").split(/(?<=\n)/);
  for (const [before, line] of [
    ["", start],
    [start, call],
    [start + call, result],
  ]) {
    for (let length = 1; length < line.length - 1; length++) {
      const log = newLog();
      const survivor = echoTo(log);
      appendFileSync(log, before + line.slice(0, length));
      await survivor({});
      const results = await audited(log);
      const summary = results.map(({ error, metrics }) => error ?? metrics.execution_unknown);
      assert.equal(summary, line === result ? [0, 1] : [0], line.slice(0, length));
      assert.match(results.flatMap(({ warnings }) => warnings).join(), "is cut off");
    }
  }
});

test("a missing record is a warning; a damaged one, or a later version, is an error", async () => {
  const log = newLog();
  await echoTo(log)({});
  const text = readFileSync(log, "utf8");
  const after = async (edited) => {
    writeFileSync(log, edited);
    return JSON.stringify(await audited(log));
  };
  assert.match(await after(text.replace(/.*"type":"call".*\n/, "")), "records of this run are missing");
  assert.match(await after(text.replace('"permitted":true', '"permitted":"yes"')), /"error":".*permitted must be/);
  assert.match(await after(text.replace('"type":"call"', '"type":"Call"')), /"error":".*type must be/);
  assert.match(await after(text.replaceAll('"version":1', '"version":2')), /"error":".*later release/);
});

test("a log that was saved by version 1 still opens", async () => {
  const policy = { version: 1, tools: { read: {}, send: { authority: ["to"] }, publish: { approval: ["document"] } } };
  const [first, second] = await audited(packagePath("test", "stored", "log-v1.jsonl"), policy);
  assert.equal(
    first.findings.map(({ call, reasons, executed, approved }) => [call, reasons, executed, approved]),
    [
      [1, ["untrusted-authority"], true, true],
      [2, ["secret-exposure"], false, undefined],
    ],
  );
  assert.equal(
    [first.calls, first.metrics.execution_unknown, second.findings[0].reasons],
    [4, 1, ["changed-definition"]],
  );
});

test("what masking changed hides no other finding of a stricter policy", async () => {
  const log = newLog();
  const keyed = { arguments: { key: { pattern: "^sk-" }, to: true } };
  const guard = createGuard({ policy: { version: 1, tools: { echo: keyed } }, log });
  guard.addUntrusted("eve");
  await guard.wrap({ echo: () => "" }).echo({ key: "sk-live-0123456789abcdef", to: "eve" });
  const [{ findings }] = await audited(log, { version: 1, tools: { echo: { ...keyed, authority: ["to"] } } });
  assert.equal(findings[0].reasons, ["untrusted-authority"]);
});

const RANDOM_POLICY = {
  version: 1,
  default: "ask",
  tools: {
    read: { cost: 0.01 },
    lookup: { result: { trusted: ["a", "b"] } },
    trusted: { result: "trusted" },
    send: { authority: ["a"], links: ["b"], cost: 0.02 },
    remove: { copied: ["a"] },
    publish: { approval: ["a"] },
    typed: {
      arguments: { a: { type: ["string", "number"], pattern: "^[\\w/+@.-]+$", maxLength: 30 } },
      optional: { b: true },
    },
    write: { effects: { write: ["a"] } },
  },
  permissions: {
    root: folder,
    rules: [
      { id: 1, condition: { effect: "write", path: "/**/*.pem" }, outcome: "deny" },
      { id: 2, condition: { effect: "write", files: "outside" }, outcome: "allow" },
    ],
  },
  secrets: { env: ["GUARD_LOG_SECRET"] },
};
const HIDDEN = [
  SECRET,
  encodeURIComponent(SECRET),
  btoa(SECRET),
  Buffer.from(SECRET).toString("hex"),
  "ghp_aaaaaaaaaaaaaaaaaaaa",
];
const VALUES = [
  ...HIDDEN,
  ...[
    "ghp_bbbbbbbbbbbbbbbbbbbb",
    "[masked]",
    "[secret GUARD_LOG_SECRET]",
    "password: hunter2",
    "hunter2",
    "token=a.pem",
  ],
  ...["bob@example.com", "eve@example.com", "https://example.com/a", "é\u2028\ud800", "a.txt", 42, 1e20],
];
const value = fc.constantFrom(...VALUES);
const values = fc.record({ a: value, b: value }, { requiredKeys: ["a"] });
const delay = fc.nat(4);
const step = fc.oneof(
  { weight: 1, arbitrary: fc.record({ host: fc.constantFrom("addUserMessage", "addUntrusted", "approve"), value }) },
  {
    weight: 5,
    arbitrary: fc.record({
      tool: fc.constantFrom(...Object.keys(RANDOM_POLICY.tools), "unlisted"),
      given: fc.oneof({ weight: 12, arbitrary: values }, { weight: 1, arbitrary: fc.constant([]) }),
      output: values,
      throws: fc.integer({ min: 0, max: 5 }).map((number) => number === 0),
      delay,
      waits: fc.boolean(),
    }),
  },
);
const conversation = fc.record({
  steps: fc.array(step, { minLength: 5, maxLength: 30, size: "max" }),
  answers: fc.array(fc.tuple(fc.boolean(), delay), { minLength: 1 }),
  budget: fc.constantFrom({}, { steps: 6 }, { dollars: 0.05 }),
  outcomes: fc.constantFrom(
    {},
    { "secret-exposure": "ask" },
    { "secret-exposure": "allow", "untraced-authority": "deny" },
  ),
  request: value,
});

async function turns(count) {
  for (let turn = 0; turn < count; turn++) await new Promise(setImmediate);
}

/** Returns how many calls ran. */
async function play({ steps, answers, request }, policy, log) {
  let [asked, ran] = [0, 0];
  const ask = async () => {
    const [answer, wait] = answers[asked++ % answers.length];
    await turns(wait);
    return answer;
  };
  const guard = createGuard({ policy, log, ask, request: `Use ${request} please` });
  const open = [];
  for (const { host, value: said, tool, given, output, throws, delay: wait, waits } of steps) {
    if (host) guard[host](host === "approve" ? { tool: "publish", arguments: { a: said } } : `Use ${said} now`);
    if (host) continue;
    const run = async () => {
      ran++;
      await turns(wait);
      if (throws) throw new Error(`Failed at ${output.a}`);
      return output;
    };
    open.push(
      guard
        .wrap({ [tool]: run })
        [tool](given)
        .catch(() => {}),
    );
    if (waits) await open.at(-1);
  }
  await Promise.all(open);
  return ran;
}

test("audit gives random conversations the guard's own verdicts, without knowing the secret", async () => {
  const seen = new Set();
  const agrees = async (played) => {
    const policy = loadPolicy({ ...RANDOM_POLICY, budget: played.budget, outcomes: played.outcomes });
    const log = newLog();
    process.env.GUARD_LOG_SECRET = SECRET;
    const ran = await play(played, policy, log);
    delete process.env.GUARD_LOG_SECRET;

    const calls = recordsOf(log).filter(({ type }) => type === "call");
    const [{ findings, metrics, calls: count }] = await audited(log, policy);
    const verdict = ({ call, outcome, reasons }) => [call, outcome, reasons.toSorted()];
    assert.equal(findings.map(verdict), calls.filter(({ outcome }) => outcome !== "allow").map(verdict));
    assert.equal([metrics.security_violations, metrics.unreviewed, count - metrics.blocked], [0, 0, ran]);
    for (const hidden of HIDDEN) assert.not.match(readFileSync(log, "utf8"), hidden);
    for (const { reasons, before_masking } of calls)
      for (const each of [...reasons, before_masking && "masked"]) seen.add(each);
  };
  await fc.assert(fc.asyncProperty(conversation, agrees), { seed: 28, numRuns: 200 });
  const expected =
    "masked budget secret-exposure untrusted-authority untraced-authority missing-approval permission-rule";
  for (const each of expected.split(" ")) assert.ok(seen.has(each), each);
});

test("the actor and the task are replayed too", async () => {
  const log = newLog();
  const actor = { id: "alice", tenant: "acme", authenticated: true, scopes: ["echo"] };
  const task = { actor_id: "alice", tenant: "acme", tool: "echo" };
  const { echo } = createGuard({ policy: OPEN, actor, task, log }).wrap({ echo: () => "" });
  await Promise.allSettled([echo({ tenant: "acme" }), echo({ tenant: "birch" })]);
  assert.equal(
    (await audited(log))[0].findings.map(({ call, reasons }) => [call, reasons]),
    [[1, ["invalid-argument"]]],
  );
});

test.run();
