// After `if (!found) throw …`, a program knows that `found` is defined. The checker learns that by walking back along
// the flow of control, so the next cell knows it too once its start is joined to this cell's end.
import type TypeScript from "@tslab/typescript-for-tslab";
import { descendants } from "./syntax.js";
import { ts } from "./tslab.js";

interface FlowNode {
  flags: TypeScript.FlowFlags;
  antecedent?: FlowNode;
  antecedents?: FlowNode[];
}

const starts = new WeakMap<TypeScript.SourceFile, FlowNode>();

/**
 * `cells` has the newest first. Joins each from the index `from` on to the one before it, and parts the others.
 * With -1, all are parted.
 */
export function joinFlows(cells: readonly TypeScript.SourceFile[], from: number): void {
  for (const [index, cell] of cells.entries()) {
    const previous = cells[index + 1];
    const joined = from >= 0 && index >= from;
    if (!previous || !(joined || starts.has(cell))) continue;
    const start = starts.get(cell) ?? startOf(cell);
    starts.set(cell, start);
    start.flags = joined ? ts.FlowFlags.BranchLabel : ts.FlowFlags.Start;
    start.antecedents = [endOf(previous)];
  }
}

const endOf = (cell: TypeScript.SourceFile): FlowNode => Reflect.get(cell, "endFlowNode");

function startOf(cell: TypeScript.SourceFile): FlowNode {
  const points = descendants(cell, (node) => !ts.isFunctionLike(node)).map((node) => Reflect.get(node, "flowNode"));
  let point: FlowNode = points.find(Boolean) ?? endOf(cell);
  for (let before: FlowNode | undefined = point; before; before = point.antecedent ?? point.antecedents?.[0]) {
    point = before;
  }
  return point;
}
