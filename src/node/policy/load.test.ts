import { readdirSync } from "node:fs";
import fc from "fast-check";
import * as assert from "../../../test/support/assert.js";
import { tempFile } from "../../../test/support/files.js";
import { suite } from "../../../test/support/suite.js";
import { createMonitor } from "../../core/monitor/monitor.js";
import { InputError } from "../../core/text/error.js";
import { packagePath } from "../package-path.js";
import { loadPolicy } from "./load.js";

const test = suite("loading a policy");
const yaml = `version: 1
tools:
  read_document: {}  # allowed
  send_email:
    authority: [to]
    arguments:
      to: { type: string, pattern: '^[^@,\\s]+@example\\.com$' }
      body: { type: string }
    cost: 0.01
budget: { steps: 12, dollars: 0.10 }
`;
const load = (content, name = "p.yaml") => loadPolicy(tempFile(name, content));
const decide = (policy, tool, values) => createMonitor(policy).decide({ kind: "action", tool, arguments: values });

test("YAML and JSON, however saved, give the same policy", () => {
  const { document } = load(yaml);
  assert.is(document.tools.send_email.cost, 0.01);
  for (const [content, name] of [
    [`\ufeff${yaml.replaceAll("\n", "\r\n")}`, "p.yaml"],
    [Buffer.from(`\ufeff${yaml}`, "utf16le"), "p.yml"],
    [`---\n${yaml}`, "policy"],
    [`// mine\n${JSON.stringify(document).replace(/}$/, ",}")}`, "p.json"],
    [`// mine\n${JSON.stringify(document)}`, "policy.txt"],
  ]) {
    assert.equal(load(content, name).document, document);
  }
});

for (const [from, to, message] of [
  ["authority:", "authorty:", 'p.yaml:5:5  tools.send_email.authorty is not a known key; did you mean "authority"?'],
  ["budget:", "budgets:", 'p.yaml:10:1  budgets is not a known key; did you mean "budget"?'],
  [
    "[to]",
    "[too]",
    'p.yaml:5:17  tools.send_email.authority[0] is "too", which is not in this tool\'s arguments; did you mean "to"?',
  ],
  ["[to]", "to", 'p.yaml:5:16  tools.send_email.authority must be a list, but is the string "to"'],
  ["[to]", "[“to”]", "p.yaml:5:17  found curly quotes"],
  ["pattern:", "patern:", /p.yaml:7:11 .*unknown keyword: "patern"; did you mean "pattern"/],
  ["body: { type: string }", "body: { type: text }", "p.yaml:8:21  tools.send_email.arguments.body.type must be"],
  ["^[^@", "^([^@", "is not a usable JSON Schema"],
  ["0.01", "-1", "p.yaml:9:11  tools.send_email.cost must be at least 0"],
  ["0.10", ".inf", "budget.dollars must be a number"],
  ["version: 1", "version: 2", "p.yaml:1:10  version must be 1, but is the number 2"],
  ["version: 1", "", "version is missing"],
  ["{}  #", " #", "tools.read_document must be an object; write {}"],
  ["    cost: 0.01", "    cost: 0.01\n    cost: 0", 'p.yaml:10:5  duplicate key "cost"'],
  ["version: 1", "```yaml\nversion: 1", "p.yaml:1:1  found a Markdown code fence"],
  ["version: 1", "version:\u00a01", "p.yaml:1:9  found a no-break space"],
  ["    cost", "\tcost", "p.yaml:9:1  tab characters"],
  ["budget:", "default: alow\nbudget:", 'did you mean "allow"?'],
  ["budget:", "outcomes: { untrusted_authority: deny }\nbudget:", 'did you mean "untrusted-authority"?'],
  ["budget:", "secrets: { env: [TOKEN], pass: [TOKN] }\nbudget:", 'is "TOKN", which is not in secrets.env'],
  ["budget:", "permissions: { unmached: allow }\nbudget:", 'did you mean "unmatched"?'],
]) {
  test(`${JSON.stringify(to)} for ${JSON.stringify(from)} is an error`, () => {
    assert.throws(() => load(yaml.replace(from, to)), message);
  });
}

test("an empty, circular or exploding file is refused", () => {
  assert.throws(() => load("# nothing\n"), "the input is empty");
  assert.throws(() => load("version: 1\ntools: &a { x: *a }"), InputError);
  const levels = Array.from({ length: 30 }, (_, i) => `a${i + 1}: &a${i + 1} [*a${i}, *a${i}, *a${i}]`);
  assert.throws(() => load(`a0: &a0 [x]\n${levels.join("\n")}`), "more than a million values");
  assert.throws(() => load(`a: ${"[".repeat(5000)}`), "nesting");
});

test("changing the object afterwards does not loosen the policy", () => {
  const written = { version: 1, tools: {}, outcomes: {} };
  const policy = loadPolicy(written);
  written.outcomes["missing-capability"] = "allow";
  assert.is(decide(policy, "anything", {}).outcome, "deny");
  assert.is(loadPolicy(policy), policy);
});

test("optional takes names or schemas", () => {
  const text = { type: "string" };
  for (const send of [
    { arguments: { to: text, cc: text }, optional: ["cc"] },
    { arguments: { to: text }, optional: { cc: text } },
  ]) {
    const policy = loadPolicy({ version: 1, tools: { send } });
    const outcomes = [{ to: "a" }, { to: "a", cc: "b" }, { to: "a", cc: 1 }, { cc: "b" }].map(
      (values) => decide(policy, "send", values).outcome,
    );
    assert.equal(outcomes, ["allow", "allow", "deny", "deny"]);
  }
});

test("a pattern with no type does not let a list through", () => {
  const policy = loadPolicy({
    version: 1,
    tools: { send: { arguments: { to: { pattern: "@example.com$", format: "email" } } } },
  });
  assert.is(decide(policy, "send", { to: "a@example.com" }).outcome, "allow");
  assert.equal(
    decide(policy, "send", { to: ["a@evil.example"] }).failures[0].message,
    "to must be a string, but is a list",
  );
});

test("every shipped policy loads by name, and a near miss is suggested", () => {
  const names = readdirSync(packagePath("data", "policies")).map((file) => file.replace(".yaml", ""));
  assert.ok(names.includes("illustrative"));
  for (const name of names) assert.is(loadPolicy(name).document.version, 1);
  assert.throws(() => loadPolicy("ilustrative"), 'did you mean "illustrative"?');
});

test("a damaged policy loads or gives an InputError", () => {
  const edits = fc.array(
    fc.tuple(fc.nat(yaml.length), fc.nat(6), fc.constantFrom("", "null", "- ", ...":{}[]&*!|>?'\"\n #")),
    { maxLength: 3 },
  );
  const isHandled = (changes) => {
    try {
      load(changes.reduce((text, [at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut), yaml));
    } catch (error) {
      assert.instance(error, InputError, String(error.stack));
    }
  };
  fc.assert(fc.property(edits, isHandled), { seed: 24, numRuns: 1000 });
});

test.run();
