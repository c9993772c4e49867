// Small changes to a cell's text, before and after tslab converts it.
import type TypeScript from "@tslab/typescript-for-tslab";
import { ts } from "./tslab.js";

/** Puts `text` at `offset`, in place of `replaced` characters. */
type Edit = [offset: number, text: string, replaced?: number];

export function parse(code: string): TypeScript.SourceFile {
  return ts.createSourceFile("cell.ts", code, ts.ScriptTarget.Latest, true);
}

function descendants(root: TypeScript.Node): TypeScript.Node[] {
  const nodes = [root];
  for (const node of nodes) ts.forEachChild(node, (child) => void nodes.push(child));
  return nodes;
}

export function edit(code: string, editsFor: (node: TypeScript.Node) => Edit[]): string {
  const edits = descendants(parse(code)).flatMap(editsFor);
  let edited = "";
  let copied = 0;
  for (const [offset, text, replaced = 0] of edits.sort(([a], [b]) => a - b)) {
    edited += code.slice(copied, offset) + text;
    copied = offset + replaced;
  }
  return edited + code.slice(copied);
}

function around(node: TypeScript.Node, before: string, after: string): Edit[] {
  return [
    [node.getStart(), before],
    [node.end, after],
  ];
}

/**
 * tslab turns each name from an earlier cell into `exports.name`. It misses the one in `{ seed }`, and wrongly
 * takes the `p` in `const { p: q } = earlier` for one. So these become `{ seed: seed }` and `{ "p": q }`.
 */
export function spellOutProperties(code: string): string {
  return edit(code, (node) => {
    if (ts.isShorthandPropertyAssignment(node)) return [[node.getStart(), `${node.name.text}: `]];
    const key = ts.isBindingElement(node) ? node.propertyName : undefined;
    return key && ts.isIdentifier(key) ? around(key, '"', '"') : [];
  });
}

/** tslab exports every name itself, and would refuse code pasted from a module for exporting one twice. */
export function blankOutExports(code: string): string {
  return edit(code, (node) => {
    const isModifier = node.kind === ts.SyntaxKind.ExportKeyword || node.kind === ts.SyntaxKind.DefaultKeyword;
    if (!isModifier || !ts.isSourceFile(node.parent.parent)) return [];
    return [[node.getStart(), " ".repeat(node.getWidth()), node.getWidth()]];
  });
}

/**
 * Turns `let n; export { n }` into `export let n`, which CommonJS keeps in one place. Otherwise a function from
 * the cell that declared `n` would never see a later cell's assignment.
 */
export function shareVariables(module: string): string {
  return edit(module, (file) => {
    if (!ts.isSourceFile(file)) return [];
    const specifiers = file.statements.filter(ts.isExportDeclaration).flatMap(descendants).filter(ts.isExportSpecifier);
    const exported = new Set(specifiers.map((specifier) => specifier.getText()));
    return file.statements
      .filter(ts.isVariableStatement)
      .filter(({ modifiers, declarationList: { flags } }) => !modifiers && !(flags & ts.NodeFlags.Const))
      .filter(({ declarationList }) => declarationList.declarations.some(({ name }) => exported.has(name.getText())))
      .map((statement) => [statement.getStart(), "export "]);
  });
}

/** Passes whatever is awaited through the `Gate` that the expression `gate` names. */
export function gateAwaits(code: string, gate: string): string {
  return edit(code, (node) => {
    if (ts.isAwaitExpression(node)) return around(node.expression, ` ${gate}.value(`, ")");
    return ts.isForOfStatement(node) && node.awaitModifier ? around(node.expression, ` ${gate}.each(`, ")") : [];
  });
}

export function importsOf(code: string): string {
  const imports = parse(code).statements.filter(ts.isImportDeclaration);
  return imports.map((statement) => statement.getText()).join("\n");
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
