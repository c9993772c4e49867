import { readFileSync } from "node:fs";
import * as assert from "../../../test/support/assert.js";
import { suite } from "../../../test/support/suite.js";
import { reportText } from "../../core/report/text.js";
import { InputError } from "../../core/text/error.js";
import { readInput } from "../../node/files/read.js";
import { packagePath } from "../../node/package-path.js";
import { analyze, analyzeCase } from "./analyze.js";
import { CASES } from "./chapter.js";
import { CHAPTERS, findChapter } from "./list.js";
import { mark } from "./question.js";
import { figureSvg } from "./show.js";
import { solutionsMarkdown } from "./solutions.js";

const test = suite("every chapter");
const read = (...path) => readFileSync(packagePath(...path), "utf8");

function deepFreeze(value) {
  if (typeof value === "object" && value !== null) Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}

for (const chapter of CHAPTERS) {
  const { number, method, questions } = chapter;
  const example = () => readInput(packagePath("data", "examples", `ch${number}.json`));

  test(`chapter ${number}'s cases give plain JSON, text in order, and the same figure each time`, async () => {
    for (const name of Object.keys(CASES)) {
      const report = analyzeCase(method, name);
      const copy = deepFreeze(JSON.parse(JSON.stringify(report)));
      assert.equal(copy, report);
      assert.is(report.series.forbidden_executions.length, report.rows.length);
      assert.type(report.metrics.security_violations, "number");
      assert.match(
        reportText(copy),
        /^Chapter \d+: .+\n.+\?\nEvidence: constructed.*\n\nCalculated quantities:.*\nInterpretation:.*\nAssumptions:.*\nLimitations:.*\nExecution: /s,
      );
      const [first, second] = await Promise.all([figureSvg(report), figureSvg(copy)]);
      assert.is(first, second);
      assert.match(first, /^<svg [^>]*role="img" aria-label="[^"]{20}/);
    }
  });

  test(`chapter ${number}'s reader file holds the transfer case, and is not changed`, () => {
    const report = analyze(number, deepFreeze(example()));
    assert.equal(report.metrics, analyzeCase(number, "transfer").metrics);
    assert.equal(report.warnings, []);
    assert.match(report.evidence_kind, "unverified");
  });

  test(`chapter ${number} refuses what is not its input, and warns of an unknown key`, () => {
    for (const input of [undefined, null, 5, "text", [], {}]) assert.throws(() => analyze(number, input), InputError);
    assert.match(analyze(number, { ...example(), remark: 1 }).warnings.join(), "remark is not a known key");
  });

  test(`chapter ${number}'s questions, notebook and solutions agree`, () => {
    const { cells } = JSON.parse(read("notebooks", `ch${number}-${method}.ipynb`));
    const notebook = cells.flatMap(({ source }) => source).join("");
    assert.is(read("solutions", `ch${number}.md`), solutionsMarkdown(chapter), "run `npm run solutions`");
    assert.ok(questions.length >= 3);
    for (const [index, question] of questions.entries()) {
      for (const text of [question.prompt, ...Object.values(question.choices ?? {})])
        assert.ok(notebook.includes(text), text);
      assert.ok(notebook.includes(`checkAnswer(${number}, ${index + 1}, `));
      assert.is(mark(question, question.answer).correct, true);
      const givenAway = question.choices ? `(${question.answer})` : String(question.answer);
      assert.not.ok(
        question.hint
          .toLowerCase()
          .split(/[\s,;:?]+|\.(?!\d)/)
          .includes(givenAway),
        question.hint,
      );
    }
    for (const link of [`../solutions/ch${number}.md`, `../skills/ch${number}-${method}/SKILL.md`])
      assert.ok(notebook.includes(link), link);
  });
}

test("a number or a method name selects a chapter", () => {
  for (const key of [23, "23", "ch23", "local-security-monitor"]) assert.is(findChapter(key).number, 23);
  assert.throws(() => findChapter("task-boundry"), 'did you mean "task-boundary"?');
  assert.throws(() => findChapter(22), "but is the number 22");
});

test.run();
