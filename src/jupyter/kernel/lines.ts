// tslab makes no source map. So each statement carries its line number through the compiler, in a comment.
import { before, edit, parse } from "./syntax.js";
import { ts } from "./tslab.js";

const MARK = /\/\*@cell-line (\d+)\*\/ ?/g;
const LONGEST_EXCERPT = 100;

export function markLines(code: string): string {
  return edit(parse(code), (node) => {
    if (!ts.isStatement(node) || ts.isBlock(node)) return [];
    const { line } = node.getSourceFile().getLineAndCharacterOfPosition(node.getStart());
    return before(node, `/*@cell-line ${line + 1}*/`);
  });
}

export function withoutMarks(compiled: string): string {
  return compiled.replace(MARK, "");
}

/** For each line of `compiled`, the statement of `code` that it belongs to. A cell of one line needs no pointer. */
export function placesOf(compiled: string, code: string): string[] {
  if (!code.trim().includes("\n")) return [];
  const source = code.split(/\r\n?|[\n\u2028\u2029]/);
  let place = "";
  return compiled.split("\n").map((text) => {
    const [mark] = text.matchAll(MARK);
    if (mark) place = `line ${mark[1]}: ${source[Number(mark[1]) - 1]?.trim().slice(0, LONGEST_EXCERPT)}`;
    return place;
  });
}
