// What the compiler needs to find or change in a cell's text before tslab checks it.
import type TypeScript from "@tslab/typescript-for-tslab";
import { descendants, edit, parse, replace } from "./syntax.js";
import { ts } from "./tslab.js";

/** Every name in a cell is shared, so `export` in code pasted from a module says nothing. */
export function blankOutExports(code: string): string {
  const blank = (token: TypeScript.Node) => replace(token, " ".repeat(token.getWidth()));
  const isExportWord = ({ kind }: TypeScript.Node): boolean =>
    kind === ts.SyntaxKind.ExportKeyword || kind === ts.SyntaxKind.DefaultKeyword;
  return edit(parse(code), (node) => {
    if (ts.isExportAssignment(node) && !node.isExportEquals) {
      const width = node.expression.getStart() - node.getStart();
      return [
        { offset: node.getStart(), text: ";(".padEnd(width), replaced: width },
        { offset: node.expression.end, text: ")", closes: true },
      ];
    }
    return isExportWord(node) && ts.isSourceFile(node.parent.parent) ? blank(node) : [];
  });
}

/** TypeScript drops an import that nothing uses, but a later cell may. */
export function keepingImports(code: string): string {
  const names = parse(code)
    .statements.filter((statement) => ts.isImportDeclaration(statement) || ts.isImportEqualsDeclaration(statement))
    .flatMap((statement) => descendants(statement))
    .filter((node) => ts.isIdentifier(node) && ts.getNameOfDeclaration(node.parent as TypeScript.Declaration) === node)
    .filter(({ parent }) => !ts.isAssertEntry(parent));
  return `${code}\nexport { ${names.map((name, index) => `${name.getText()} as $kept${index}`).join(", ")} };`;
}

export function importsOf(code: string): string {
  const imports = parse(code).statements.filter(ts.isImportDeclaration);
  return imports.map((statement) => statement.getText()).join("\n");
}

/** Where the name of the innermost call around `offset` ends, so that a tooltip works between the brackets. */
export function calleeAround(code: string, offset: number): number {
  const call = descendants(parse(code))
    .filter(ts.isCallOrNewExpression)
    .findLast(({ expression, end }) => expression.end < offset && offset <= end);
  return call?.expression.end ?? offset;
}
