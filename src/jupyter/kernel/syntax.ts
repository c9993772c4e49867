// Reading and editing code by its syntax tree.
import type TypeScript from "@tslab/typescript-for-tslab";
import { ts } from "./tslab.js";

/** Puts `text` at `offset`, in place of `replaced` characters. */
export interface Edit {
  offset: number;
  text: string;
  replaced?: number;
  /** It ends what an earlier edit began. */
  closes?: boolean;
}

export function parse(code: string): TypeScript.SourceFile {
  return ts.createSourceFile("cell.ts", code, ts.ScriptTarget.Latest, true);
}

/** The node and all below it, parents first. It does not look inside a node that `enters` refuses. */
export function descendants(
  root: TypeScript.Node,
  enters: (node: TypeScript.Node) => boolean = () => true,
): TypeScript.Node[] {
  const nodes = [root];
  for (const node of nodes) if (enters(node)) ts.forEachChild(node, (child) => void nodes.push(child));
  return nodes;
}

/** The file's text with each node's edits. Where edits meet, a parent's enclose its children's. */
export function edit(file: TypeScript.SourceFile, editsFor: (node: TypeScript.Node) => Edit[]): string {
  const edits = descendants(file).flatMap(editsFor);
  const nested = [...edits.filter(({ closes }) => closes).reverse(), ...edits.filter(({ closes }) => !closes)];
  let edited = "";
  let copied = 0;
  for (const { offset, text, replaced = 0 } of nested.sort((a, b) => a.offset - b.offset)) {
    edited += file.text.slice(copied, offset) + text;
    copied = offset + replaced;
  }
  return edited + file.text.slice(copied);
}

export function before(node: TypeScript.Node, text: string): Edit[] {
  return [{ offset: node.getStart(), text }];
}

export function around(node: TypeScript.Node, opening: string, closing: string): Edit[] {
  return [...before(node, opening), { offset: node.end, text: closing, closes: true }];
}

export function replace(node: TypeScript.Node, text: string): Edit[] {
  return [{ offset: node.getStart(), text, replaced: node.getWidth() }];
}

export function isForAwait(node: TypeScript.Node): node is TypeScript.ForOfStatement {
  return ts.isForOfStatement(node) && node.awaitModifier !== undefined;
}

/** Each `await`, `for await` and `yield` in the node, outside the functions that it holds. */
export function pausesIn(root: TypeScript.Node): TypeScript.Node[] {
  return descendants(root, (node) => !ts.isFunctionLike(node)).filter(
    (node) => ts.isAwaitExpression(node) || isForAwait(node) || ts.isYieldExpression(node),
  );
}

/** The names that a file declares at its top level. They are known once a type checker has been made for it. */
export function topLevelSymbols(file: TypeScript.SourceFile): Map<TypeScript.__String, TypeScript.Symbol> {
  return (file as unknown as { locals: Map<TypeScript.__String, TypeScript.Symbol> }).locals;
}

/** What the name means as a value at `place`, unless it is a global or unknown. */
export function resolveValue(
  checker: TypeScript.TypeChecker,
  name: string,
  place: TypeScript.Node,
): TypeScript.Symbol | undefined {
  return Reflect.get(checker, "resolveName")(name, place, ts.SymbolFlags.Value | ts.SymbolFlags.Alias, true);
}
