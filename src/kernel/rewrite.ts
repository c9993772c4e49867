// Small changes to a cell's text, before and after tslab converts it.
import type TypeScript from "@tslab/typescript-for-tslab";
import { ts } from "./tslab.js";

type Insertion = [offset: number, text: string];

export function parse(code: string): TypeScript.SourceFile {
  return ts.createSourceFile("cell.ts", code, ts.ScriptTarget.Latest, true);
}

export function descendants(root: TypeScript.Node): TypeScript.Node[] {
  const nodes = [root];
  for (const node of nodes) ts.forEachChild(node, (child) => void nodes.push(child));
  return nodes;
}

function insert(code: string, insertionsFor: (node: TypeScript.Node) => Insertion[]): string {
  const insertions = descendants(parse(code))
    .flatMap(insertionsFor)
    .sort(([a], [b]) => a - b);
  const pieces = insertions.map(([offset, text], index) => code.slice(insertions[index - 1]?.[0] ?? 0, offset) + text);
  return pieces.join("") + code.slice(insertions.at(-1)?.[0] ?? 0);
}

/**
 * tslab turns each name from an earlier cell into `exports.name`. It misses the one in `{ seed }`, and wrongly
 * takes the `p` in `const { p: q } = earlier` for one. So these become `{ seed: seed }` and `{ "p": q }`.
 */
export function spellOutProperties(code: string): string {
  return insert(code, (node) => {
    if (ts.isShorthandPropertyAssignment(node)) return [[node.getStart(), `${node.name.text}: `]];
    const key = ts.isBindingElement(node) ? node.propertyName : undefined;
    if (!key || !ts.isIdentifier(key)) return [];
    return [key.getStart(), key.end].map((offset) => [offset, '"']);
  });
}

/** Passes whatever is awaited through the function that `gate` names. */
export function gateAwaits(code: string, gate: string): string {
  return insert(code, (node) => {
    if (!ts.isAwaitExpression(node)) return [];
    return [
      [node.expression.getStart(), ` ${gate}(`],
      [node.end, ")"],
    ];
  });
}

/** The `for await` loops that stand outside any function. */
export function topLevelForAwaits(file: TypeScript.SourceFile): TypeScript.ForOfStatement[] {
  return descendants(file)
    .filter(ts.isForOfStatement)
    .filter((loop) => loop.awaitModifier && !ts.findAncestor(loop, ts.isFunctionLike));
}

/** Where the name of the innermost call around `offset` ends, so that a tooltip works between the brackets. */
export function calleeAround(code: string, offset: number): number {
  const call = descendants(parse(code))
    .filter(ts.isCallOrNewExpression)
    .findLast(({ expression, end }) => expression.end < offset && offset <= end);
  return call?.expression.end ?? offset;
}
