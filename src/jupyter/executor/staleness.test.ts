import * as assert from "../../../test/support/assert.js";
import { notebookText } from "../../../test/support/kernel.js";
import { suite } from "../../../test/support/suite.js";
import { parseNotebook } from "../notebook/nbformat.js";
import { withExecution } from "./execution-record.js";
import { staleInNotebook } from "./staleness.js";

const test = suite("staleness");
const parse = (sources) => parseNotebook(notebookText(sources));
const original = parse(["# Title", "a", "b"]);
const { metadata } = withExecution(original, original.cells, new Date());

for (const [change, sources, reasons] of [
  ["nothing", ["# Title", "a", "b"], []],
  ["edited prose", ["# Other", "a", "b"], ['cell 1 ("# Other"): its source has changed']],
  ["a new cell", ["# Title", "new", "a", "b"], ['cell 2 ("new"): its source has changed']],
  ["a move", ["# Title", "b", "a"], ['cell 2 ("b"): the source has changed; a cell was added, moved or removed here']],
  ["a removed last cell", ["# Title", "a"], ["cell 3: the source has changed; this cell was removed"]],
]) {
  test(`after ${change}, only the cells concerned are named`, () => {
    const { cells } = parse(sources);
    assert.equal(staleInNotebook({ ...original, metadata, cells }, cells), reasons);
  });
}

test("a cell that was run out of order is named", () => {
  const { cells } = parse(["# Title", "a", { source: "b", execution_count: 9 }]);
  assert.equal(staleInNotebook({ ...original, metadata, cells }, original.cells), [
    'cell 3 ("b"): it was run out of order',
  ]);
});

test("a notebook that names another kernel is stale, and a run mends that", () => {
  const other = { ...original, metadata: { ...metadata, language_info: { name: "typescript" } } };
  assert.equal(staleInNotebook(other, other.cells), ["its metadata does not describe this kernel"]);
  assert.equal(staleInNotebook(withExecution(other, other.cells, new Date()), other.cells), []);
});

test.run();
