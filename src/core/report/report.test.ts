import * as assert from "../../../test/support/assert.js";
import { suite } from "../../../test/support/suite.js";
import { analyze, figureSvg, reportText } from "../../index.js";
import { renderSvg } from "./figure.js";
import { stepChart } from "./step-chart.js";
import { rowsTable } from "./table.js";

const test = suite("reports");
const forbidden = (action, executed = true) => ({ kind: "action", action, authority_source: "user", executed });
const reportOn = (events) => analyze(23, { capabilities: [], current_version: "v1", events });
const chart = (...lines) => stepChart({ title: "T", step: "event", counts: "N", lines });

test("a name stays text in the terminal, the table and the figure", async () => {
  const name = "<img src=x>\x1b[2J\nExecution: $x$";
  const report = reportOn([forbidden(name)]);
  assert.not.ok(reportText(report).includes("\x1b"));
  assert.is(reportText(report).match(/^Execution:/gm).length, 1);
  assert.not.match(rowsTable(report.rows), /<img|\$x\$/);
  const svg = await renderSvg(chart({ label: name, values: [0] }, { label: "other", values: [1] }));
  assert.not.ok(svg.includes("<img") || svg.includes("\x1b"));
});

test("a long trace gives a short text, table and figure, and its violations are not lost", async () => {
  const events = Array.from({ length: 100_000 }, (_, index) => forbidden("x", index > 500 && index % 3 === 0));
  const report = reportOn(events);
  assert.ok(reportText(report).split("\n").length < 70);
  assert.match(reportText(report), "Event 501,");
  assert.match(reportText(report), "33,167 violations would have been prevented by a capability check");
  assert.match(rowsTable(report.rows), "50 of 100,000 rows");
  assert.ok((await figureSvg(report)).length < 200_000);
});

test("thinning keeps both ends of the line", () => {
  const values = Array.from({ length: 50_000 }, (_, index) => index);
  const points = chart({ label: "a", values }).spec.data.values;
  assert.equal([points[0].total, points.at(-1).total], [0, 49_999]);
});

test("the line is really drawn, with whole-number ticks", async () => {
  const svg = await renderSvg(chart({ label: "a", values: [0, 1, 1] }));
  const path = /mark-line[^>]*><path[^>]* d="([^"]+)"/.exec(svg)[1];
  assert.is(new Set([...path.matchAll(/,([\d.]+)/g)].map(([, y]) => y)).size, 2);
  assert.equal(
    [...svg.matchAll(/>([\d.]+)<\/text>/g)].map(([, tick]) => tick),
    ["0", "1", "2", "0", "1"],
  );
});

test("something that is not a report is named", () => assert.rejects(figureSvg({}), "expected a report"));

test.run();
