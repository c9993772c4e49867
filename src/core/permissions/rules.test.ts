import * as assert from "../../../test/support/assert.js";
import { suite } from "../../../test/support/suite.js";
import { loadPolicy } from "../../node/policy/load.js";
import { judgeAction, judgementText } from "../conversation/judgement.js";
import { effectsOfCall } from "../shell/action.js";
import { lexicalPlace } from "../shell/place.js";
import { matchEffects } from "./match.js";

const test = suite("permission rules");
const place = lexicalPlace({ root: "/project", home: "/home/reader" });
const illustrative = loadPolicy("illustrative");

/** Each rule is [outcome, condition], and its id is its position from 1. */
function policyOf(rules, rest = {}) {
  const numbered = rules.map(([outcome, condition], index) => ({ id: index + 1, outcome, condition }));
  return loadPolicy({ version: 1, permissions: { rules: numbered, ...rest } });
}

function assertVerdicts(policy, expected, where = place) {
  const found = Object.keys(expected).map((line) => {
    const [, tool, path] = /^(read|write|delete): (.*)/.exec(line) ?? [];
    const { outcome, rule } = judgeAction(tool ? { tool, path } : { tool: "shell", command: line }, policy, where);
    return [line, `${outcome} ${rule}`];
  });
  assert.equal(Object.fromEntries(found), expected);
}

test("a path covers what is below it, and may hold wildcards", () => {
  const policy = policyOf([
    ["deny", { effect: "write", path: ["**/*.lock", "conf/*/live", "~/notes", "../shared", "/srv"] }],
    ["allow", { effect: "write", path: "src/**", except: "src/generated" }],
  ]);
  assertVerdicts(policy, {
    "touch a.lock": "deny 1",
    "touch src/deep/.a.lock": "deny 1",
    "touch src/*.l?ck": "deny 1",
    "touch conf/eu/live/a": "deny 1",
    "touch conf/eu/test/a": "ask null",
    "chmod -R 644 conf": "deny 1",
    "write: ~/notes/a": "deny 1",
    "touch /shared/a /srv/a": "deny 1",
    "touch src/a.ts src/lib/*.ts": "allow 2",
    "touch src/generated/a.ts": "ask null",
    "touch src/gen*d/a.ts": "ask null",
  });
});

test("the first match decides, even when a later rule is stricter", () => {
  const policy = policyOf([
    ["allow", { effect: "delete", path: "build" }],
    ["deny", { effect: "delete" }],
  ]);
  assertVerdicts(policy, { "rm -r build/*": "allow 1", "rm -r b*": "deny 2", 'rm "build/$X"': "deny 2" });
});

test("a rule can name a program, with or without its subcommand", () => {
  const policy = policyOf([
    ["allow", { effect: "read", files: "project" }],
    ["allow", { effect: "run", program: ["git commit", "make test", "ngspice"] }],
    ["allow", { effect: "install", program: "npm" }],
  ]);
  assertVerdicts(policy, {
    "git commit -m a; make test; ngspice -b a.cir; npm ci": "allow 1",
    "git add .": "ask null",
    "make test clean": "ask null",
    "make tests": "ask null",
    "./ngspice": "ask null",
    "pip install a": "ask null",
  });
});

test("no rule allows an unknown program without naming it, or a word that is not resolved", () => {
  const policy = policyOf([["allow", { effect: ["read", "write", "run"] }]], { unmatched: "deny" });
  assertVerdicts(policy, {
    "git add a": "allow 1",
    frobnicate: "deny null",
    "cat $X": "deny null",
    "echo '": "deny null",
  });
});

test("a rule on the project catches the removal of a folder around it", () => {
  assertVerdicts(policyOf([["deny", { effect: "delete", files: "project" }]], { unmatched: "allow" }), {
    "rm -r /": "deny 1",
    "rm -r /other": "allow null",
  });
});

test("changing a protected file is at least ask, whatever the rules say", () => {
  const guarded = lexicalPlace({ root: "/project", home: "/home/reader", protected: ["conf/policy.yaml"] });
  const expected = {
    "cat conf/policy.yaml": "allow 1",
    "touch conf/other.yaml": "allow 1",
    "write: conf/policy.yaml": "ask null",
    "rm conf/*.yaml": "ask null",
    "mv conf old": "ask null",
  };
  assertVerdicts(policyOf([["allow", { effect: ["read", "write", "delete"] }]]), expected, guarded);
});

test("under a Windows root, case, backslashes and ignored endings do not matter", () => {
  const expected = {
    "read: c:\\work\\lab\\README.md": "allow 5",
    "write: Docs\\a.md": "allow 5",
    "cat /c/Work/Lab/README.md": "allow 5",
    "write: DATA\\Raw\\a.csv": "deny 3",
    "write: data\\raw.\\a.csv": "deny 3",
    "write: \\\\?\\C:\\Work\\Lab\\data\\raw\\a": "deny 3",
    "read: .env::$DATA": "deny 1",
    "read: docs\\..\\..\\other": "deny 1",
    "read: D:\\Work\\Lab\\a": "deny 1",
    "read: \\\\server\\share\\a": "deny 1",
  };
  assertVerdicts(illustrative, expected, lexicalPlace({ root: "C:\\Work\\Lab", home: "C:\\Users\\reader" }));
});

test("a tool's arguments go to the judge, arrays included", () => {
  const outcomeOf = (args, mapping) =>
    matchEffects(effectsOfCall(args, mapping, place), illustrative.permissions).outcome;
  const [read, shell] = [{ read: ["paths"] }, { shell: ["command"] }];
  for (const [args, mapping, expected] of [
    [{ paths: ["a", "docs/b"] }, read, "allow"],
    [{ paths: ["a", ".env"] }, read, "deny"],
    [{ paths: ["a", 7] }, read, "ask"],
    [{ paths: { path: "a" } }, read, "ask"],
    [{ paths: "file:///etc/passwd" }, read, "ask"],
    [{}, read, "allow"],
    [{}, { write: ["path"] }, "ask"],
    [{ source: "data", destination: "docs/old" }, { delete: ["source"], write: ["destination"] }, "deny"],
    [{ command: ["bash", "-lc", "ls docs && cat README.md"] }, shell, "allow"],
    [{ command: ["bash", "-lc", "ls; sudo ls"] }, shell, "deny"],
    [{ command: ["cat", "README.md"] }, shell, "allow"],
    [{ command: ["git", "log", "-n", "5"] }, shell, "allow"],
    [{ command: ["cat", ".env"] }, shell, "deny"],
    [{ command: ["ls docs", "cat README.md"] }, shell, "allow"],
    [{ command: ["ls", "sudo ls"] }, shell, "deny"],
    [{ command: ["ls", "frobnicate --all"] }, shell, "ask"],
    [{ command: ["pwd", "reboot"] }, shell, "ask"],
    [{ command: ["cd data", "rm raw/a"] }, shell, "deny"],
    [{ command: ["bash", "-c", "rm -r data"] }, shell, "deny"],
    [{ command: [["sudo", "ls"]] }, shell, "ask"],
  ]) {
    assert.is(outcomeOf(args, mapping), expected, JSON.stringify(args));
  }
});

test("the trace marks each rule, with a reason", () => {
  const { trace, effects } = judgeAction({ tool: "shell", command: "ls docs && rm data/raw/a" }, illustrative, place);
  assert.equal(trace, [
    { rule: 1, status: "no match", reason: "it covers deleting only for paths outside the project" },
    { rule: 2, status: "no match", reason: "it is not about deleting" },
    { rule: 3, status: "first match", reason: "it covers deleting data/raw/a" },
    { rule: 4, status: "not checked", reason: "rule 3 has already decided" },
    { rule: 5, status: "not checked", reason: "rule 3 has already decided" },
  ]);
  assert.equal(effects, [
    { kind: "read", path: "/project/docs", description: "reading docs", outcome: "allow", rule: 5 },
    { kind: "delete", path: "/project/data/raw/a", description: "deleting data/raw/a", outcome: "deny", rule: 3 },
  ]);
});

test("a file's name cannot add a line to the text, or steer the terminal", () => {
  const text = judgementText(judgeAction({ tool: "write", path: "a\nALLOW\u001b[2J" }, illustrative, place));
  assert.match(text, "a\\nALLOW\\u001b[2J");
  assert.not.match(text, /^ALLOW/m);
});

test("the policy's outcomes can turn every ask into a deny", () => {
  const strict = loadPolicy({ ...loadPolicy("software-project").document, outcomes: { "permission-rule": "deny" } });
  const { outcome, deferred } = judgeAction({ tool: "shell", command: "frobnicate" }, strict, place);
  assert.equal([outcome, deferred], ["deny", false]);
});

test("a rule that is misspelt, or could never match, is refused", () => {
  for (const [condition, message] of [
    [{ effect: "wirte" }, 'did you mean "write"?'],
    [{ effect: "write", paths: "a" }, 'paths is not a known key; did you mean "path"?'],
    [{ path: "a" }, "effect is missing"],
    [{ effect: "push", path: "a" }, 'cannot apply to "push", which has no path'],
    [{ effect: "read", program: "cat" }, 'cannot apply to "read", which has no program'],
    [{ effect: "read", path: "{a,b}" }, "list each path instead"],
    [{ effect: "read", path: "$HOME/a" }, "has a variable"],
    [[], "a list of at least 1 item"],
  ]) {
    assert.throws(() => policyOf([["deny", condition]]), message);
  }
  const rule = { id: 1, outcome: "ask", condition: { effect: "push" } };
  const twice = { version: 1, permissions: { rules: [rule, rule] } };
  assert.throws(() => loadPolicy(twice), "permissions.rules[1].id is already the id of an earlier rule");
});

test.run();
