// Turns a cell's JavaScript, which is a module, into a script for tslab's executor. Its declarations stay as they
// are, so they mean what they mean in any program, and later cells reach them through getters and setters.
import type TypeScript from "@tslab/typescript-for-tslab";
import { CONTEXT_NAME, type ImportBinding } from "./context.js";
import { findReferences } from "./references.js";
import { around, type Edit, edit, parse, replace } from "./syntax.js";
import { ts } from "./tslab.js";
import { wrapAwaits } from "./wrap-awaits.js";

export interface ScriptOptions {
  /** The names that earlier cells gave a value. */
  earlier: ReadonlySet<string>;
  /** The cell's `var`s that start with an earlier cell's value. */
  continued: readonly string[];
  isAsync: boolean;
}

export interface Script {
  text: string;
  /** The names that it gives a value. */
  values: string[];
}

export function toScript(module: string, { earlier, continued, isAsync }: ScriptOptions): Script {
  let context = CONTEXT_NAME;
  while (module.includes(context)) context += "_";
  const file = parse(module);
  const { declared, redirect } = findReferences(file, earlier, context);
  const imports = file.statements.filter(ts.isImportDeclaration);
  const last = file.statements.findLast((statement) => !ts.isExportDeclaration(statement));

  const body = edit(file, (node): Edit[] => {
    if (isImportOrExport(node)) return replace(node, "");
    if (ts.findAncestor(node, isImportOrExport)) return [];
    if (node === last && ts.isExpressionStatement(last)) return around(last.expression, `${context}.show((`, "))");
    if (node.kind === ts.SyntaxKind.ImportKeyword) return replace(node, `${context}.importLater`);
    return [...wrapAwaits(node, context), ...redirect(node)];
  });
  const accessors = declared.map(
    (name) => `get ${name}() { return ${name}; }, set ${name}(${context}) { ${name} = ${context}; }`,
  );
  const lines = [
    `"use strict"; const ${context} = exports.contextFor(require);`,
    ...imports.map((statement) => importCall(statement, context)),
    // In a function of its own, a cell may declare any name, even `exports` or `require`.
    `return (${isAsync ? "async " : ""}() => {`,
    ...continued.filter((name) => declared.includes(name)).map((name) => `${name} = ${context}.shared.${name};`),
    `${context}.share({ ${accessors.join(", ")} });`,
    body,
    "})();",
  ];
  return { text: lines.join("\n"), values: [...declared, ...imports.flatMap(bindingsOf).map(([name]) => name)] };
}

function isImportOrExport(node: TypeScript.Node): boolean {
  return ts.isImportDeclaration(node) || ts.isExportDeclaration(node);
}

function importCall(statement: TypeScript.ImportDeclaration, context: string): string {
  const comments = statement.getFullText().slice(0, statement.getLeadingTriviaWidth());
  const bindings = JSON.stringify(bindingsOf(statement));
  return `${comments}${context}.import(${statement.moduleSpecifier.getText()}, ${bindings});`;
}

function bindingsOf({ importClause }: TypeScript.ImportDeclaration): ImportBinding[] {
  const { name, namedBindings: named } = importClause ?? {};
  const bindings: ImportBinding[] = name ? [[name.text, "default"]] : [];
  if (!named) return bindings;
  if (ts.isNamespaceImport(named)) return [...bindings, [named.name.text]];
  return [...bindings, ...named.elements.map((it): ImportBinding => [it.name.text, (it.propertyName ?? it.name).text])];
}
