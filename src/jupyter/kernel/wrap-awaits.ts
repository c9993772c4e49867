// Makes code ask the `AwaitBarrier` wherever it resumes. Wrapping the promises would be simpler, but each wrapper takes a
// turn, and tasks would then interleave in another order than in a plain program.
import type TypeScript from "@tslab/typescript-for-tslab";
import { around, type Edit, isForAwait, pausesIn } from "./syntax.js";
import { ts } from "./tslab.js";

/** `context` is the name by which the cell knows its `CellContext`. */
export function wrapAwaits(node: TypeScript.Node, context: string): Edit[] {
  const [barrier, since] = [`${context}.barrier`, `${context}Since`];
  if (ts.isAwaitExpression(node)) {
    return around(
      node,
      `(${barrier}.admits(${barrier}.timesShut, `,
      `) ? ${barrier}.value : await ${barrier}.never())`,
    );
  }
  if (!(isForAwait(node) || leadsToHandler(node)) || !pausesOnlyToAwait(node)) return [];
  const check = `if (!${barrier}.admits(${since})) await ${barrier}.never();`;
  return [
    ...around(withLabels(node), `{ const ${since} = ${barrier}.timesShut; try { `, ` } finally { ${check} } }`),
    ...(isForAwait(node) ? around(node.statement, `{ ${check} `, " }") : []),
  ];
}

/** A rejection inside such a block resumes in a `catch` or a `finally`. */
function leadsToHandler(node: TypeScript.Node): boolean {
  if (!ts.isBlock(node)) return false;
  const { parent } = node;
  return ts.isTryStatement(parent) ? parent.tryBlock === node : ts.isCatchClause(parent);
}

/** A generator that rests at a `yield` is not waiting, and a later cell may take it up again. */
function pausesOnlyToAwait(root: TypeScript.Node): boolean {
  const pauses = pausesIn(root);
  return pauses.length > 0 && !pauses.some(ts.isYieldExpression);
}

function withLabels(statement: TypeScript.Node): TypeScript.Node {
  return ts.isLabeledStatement(statement.parent) ? withLabels(statement.parent) : statement;
}
