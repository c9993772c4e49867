import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import * as assert from "../../../test/support/assert.js";
import { suite } from "../../../test/support/suite.js";
import { packagePath } from "../../node/package-path.js";
import { loadPolicy } from "../../node/policy/load.js";
import { judgeAction } from "../conversation/judgement.js";
import { effectsOfAction } from "../shell/action.js";
import { lexicalPlace } from "../shell/place.js";
import { matchEffects } from "./match.js";
import { strictest } from "./outcome.js";

const test = suite("permission properties");
const place = lexicalPlace({ root: "/project", home: "/home/reader" });
const policies = ["illustrative", "software-project"].map(loadPolicy);
policies.push(
  loadPolicy({ version: 1, permissions: { rules: [{ id: 1, outcome: "allow", condition: { effect: "write" } }] } }),
);
const [illustrative] = policies;
const verdictOf = (command, policy = illustrative) => judgeAction({ tool: "shell", command }, policy, place);
const holds = (property) => fc.assert(property, { seed: 26, numRuns: 2000 });

const folder = packagePath("src", "core", "permissions", "cases");
const LINES = readdirSync(folder)
  .filter((file) => file.endsWith(".txt"))
  .flatMap((file) => [...readFileSync(`${folder}/${file}`, "utf8").matchAll(/^[a-z]+ +\S+ +(.*)$/gm)])
  .map(([, line]) => line.replaceAll("⏎", "\n"));
const line = fc.constantFrom(...LINES);
const wellFormed = fc.constantFrom(...LINES.filter((one) => !JSON.stringify(verdictOf(one)).includes("syntax error")));
const policy = fc.constantFrom(...policies);

const PIECES = [..."\"'`\\$(){}[]<>|&;*?~#=!,- \n\0\r", "$(", "${", "$((", "<<", "..", "[[", "]]", "do ", "done"];
const word = fc.constantFrom(...new Set(LINES.flatMap((one) => one.split(" "))), "__proto__", "constructor");
const noise = fc.oneof(
  fc.string({ unit: "binary" }),
  fc.array(fc.oneof(fc.constantFrom(...PIECES), word), { maxLength: 25, size: "max" }).map((parts) => parts.join("")),
  fc.array(word, { maxLength: 8 }).map((words) => words.join(" ")),
  fc
    .tuple(line, fc.nat(80), fc.constantFrom(...PIECES))
    .map(([one, at, piece]) => one.slice(0, at) + piece + one.slice(at + 1)),
);

test("appending a command never loosens a verdict", () => {
  const separator = fc.constantFrom("\n", "; ", " && ", " || ", " | ", " & ");
  // After a here-document's last line or a comment, only a line break starts a new command.
  holds(
    fc.property(wellFormed, separator, line, policy, (first, between, second, rules) => {
      const before = verdictOf(first, rules);
      const after = verdictOf(first + (/<<|#/.test(first) ? "\n" : between) + second, rules);
      assert.is(strictest(before.outcome, after.outcome), after.outcome);
      assert.ok(!after.deferred || before.deferred || before.outcome === "allow");
    }),
  );
});

test("no input throws, and every verdict is plain JSON", () => {
  holds(
    fc.property(
      noise,
      policy,
      fc.constantFrom("shell", "shell", "shell", "read", "write", "delete"),
      (text, rules, tool) => {
        const verdict = judgeAction({ tool, command: text, path: text }, rules, place);
        assert.equal(JSON.parse(JSON.stringify(verdict)), verdict);
      },
    ),
  );
});

test("wrapping a line never loosens its verdict", () => {
  const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;
  const wrap = fc.constantFrom(
    (inner) => `(\n${inner}\n)`,
    (inner) => `bash -c ${quote(inner)}`,
    (inner) => `eval ${quote(inner)}`,
    (inner) => `if true; then :\n${inner}\nfi`,
    (inner) => `echo "$(\n${inner}\n)"`,
    (inner) => `timeout 5 env A=1 sh -c ${quote(inner)}`,
  );
  holds(
    fc.property(wellFormed, wrap, (inner, around) => {
      const { outcome } = verdictOf(around(inner));
      assert.is(strictest(verdictOf(inner).outcome, outcome), outcome);
    }),
  );
});

test("effects that went through JSON get the same outcome and rule", () => {
  for (const command of LINES) {
    const logged = JSON.parse(JSON.stringify(effectsOfAction({ tool: "shell", command }, place)));
    const { outcome, rule } = matchEffects(logged, illustrative.permissions);
    const live = verdictOf(command);
    assert.equal([outcome, rule?.id ?? null], [live.outcome, live.rule], command);
  }
});

test("a logged effect of a kind that no release knows is unmatched", () => {
  const { outcome, rule } = matchEffects([{ kind: "teleport", files: ["project"] }], illustrative.permissions);
  assert.equal([outcome, rule], ["ask", undefined]);
});

test("a line leaves nothing behind for the next", () => {
  const forwards = LINES.map((one) => verdictOf(one));
  assert.equal(
    LINES.toReversed()
      .map((one) => verdictOf(one))
      .toReversed(),
    forwards,
  );
});

test("a line that is built to explode is cut short, and is not allowed", () => {
  const nested = (open, close, depth) => `${open.repeat(depth)}ls${close.repeat(depth)}`;
  const lines = [
    `cat ${"{a,b}".repeat(200)}`,
    `a=xx; ${"a=$a$a; ".repeat(200)} cat $a`,
    `a=(x x); ${'a=("${a[@]}" "${a[@]}"); '.repeat(200)} cat "\${a[@]}"`,
    nested("echo $(", ")", 2000),
    nested("( ", " )", 20_000),
    nested("for a in 1 2 3; do ", "; done", 40),
    `${"eval ".repeat(5000)}ls`,
    `${"env ".repeat(5000)}ls`,
    `f0() { :; }; ${Array.from({ length: 50 }, (_, n) => `f${n + 1}() { f${n}; f${n}; };`).join(" ")} f50`,
    "x".repeat(2 ** 20 + 1),
  ];
  for (const command of lines) assert.is(verdictOf(command).outcome, "ask", command.slice(0, 40));
});

test("padding does not hide a command", () => {
  assert.is(verdictOf(`${"true; ".repeat(50_000)}sudo ls`).outcome, "deny");
});

test.run();
