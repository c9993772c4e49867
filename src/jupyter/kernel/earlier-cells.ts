// How the type checker sees earlier cells: each cell's syntax tree is nested in the one before it, like a block in a
// block. tslab would describe them in a declaration file instead, but many types cannot be written in one.
import type TypeScript from "@tslab/typescript-for-tslab";
import { descendants, parse, resolveValue, topLevelSymbols } from "./syntax.js";
import { ts } from "./tslab.js";

type Symbols = ReturnType<typeof topLevelSymbols>;

/** All that the cells so far have declared. */
export interface EarlierCells {
  /** Newest first. A `narrowed` cell relies on what the cells before it narrowed. */
  cells: readonly { file: TypeScript.SourceFile; symbols: Symbols; narrowed: boolean }[];
  /** The names that have a value at run time. */
  values: ReadonlySet<string>;
  modules: ReadonlySet<string>;
  /** The text of each `declare global` and `declare module`, by what it declares. */
  augmentations: ReadonlyMap<string, string>;
}

export const NO_CELLS: EarlierCells = { cells: [], values: new Set(), modules: new Set(), augmentations: new Map() };

export function withCell(
  earlier: EarlierCells,
  file: TypeScript.SourceFile,
  values: readonly string[],
  narrowed: boolean,
): EarlierCells {
  const specifiers: TypeScript.StringLiteralLike[] = Reflect.get(file, "imports");
  return {
    cells: [{ file, symbols: topLevelSymbols(file), narrowed }, ...earlier.cells],
    values: new Set([...earlier.values, ...values]),
    modules: new Set([...earlier.modules, ...specifiers.map(({ text }) => text)]),
    augmentations: new Map([...earlier.augmentations, ...augmentationsIn(file)]),
  };
}

/** The declaration file for checking `code`. It holds only what nesting cannot carry. */
export function declarationFile({ modules, augmentations }: EarlierCells, code: string): string {
  const repeated = augmentationsIn(parse(code));
  return [
    ...[...modules].map((name) => `import ${JSON.stringify(name)};`),
    ...[...augmentations].flatMap(([subject, text]) => (repeated.has(subject) ? [] : text)),
  ].join("\n");
}

function augmentationsIn(file: TypeScript.SourceFile): Map<string, string> {
  const blocks = file.statements
    .filter(ts.isModuleDeclaration)
    .filter(({ name, flags }) => ts.isStringLiteral(name) || flags & ts.NodeFlags.GlobalAugmentation);
  const subject = (block: TypeScript.Node): string =>
    descendants(block)
      .flatMap((node) => (ts.isTypeReferenceNode(node) ? [] : (Reflect.get(node, "name")?.text ?? [])))
      .join();
  return new Map(blocks.map((block) => [subject(block), block.getText()]));
}

/** Nests the cell in its declaration file, and that in the earlier cells. */
export function nest(cell: TypeScript.SourceFile, declarations: TypeScript.SourceFile, { cells }: EarlierCells): void {
  Object.assign(cell, { parent: declarations });
  Object.assign(declarations, { parent: cells[0]?.file });
  const newestTypes: Symbols = new Map();
  for (const [index, { file, symbols }] of cells.entries()) {
    Object.assign(file, {
      // Faults are filed by this name, and none of an earlier cell's belongs to the new one.
      fileName: `earlier-cell-${index}.ts`,
      parent: cells[index + 1]?.file,
      locals: new Map([...symbols].map(([name, symbol]) => [name, asRedeclared(symbol, newestTypes)])),
    });
  }
}

/** Once a class's cell is run again, a function from another cell must accept the new class. So for any type. */
function asRedeclared(symbol: TypeScript.Symbol, newestTypes: Symbols): TypeScript.Symbol {
  if (!(symbol.flags & ts.SymbolFlags.Type)) return symbol;
  const newest = newestTypes.get(symbol.escapedName) ?? symbol;
  newestTypes.set(symbol.escapedName, newest);
  return (newest.flags & ts.SymbolFlags.Value) === (symbol.flags & ts.SymbolFlags.Value) ? newest : symbol;
}

/**
 * A second `var x` is the same variable, so it starts with the earlier value. Returns the names of those in a nested
 * cell. Unless one has a new type, the checker takes it for the earlier one, and so knows that it is assigned.
 */
export function continueVars(cell: TypeScript.SourceFile, checker: TypeScript.TypeChecker): string[] {
  const isVar = ({ flags }: TypeScript.Symbol): boolean => flags === ts.SymbolFlags.FunctionScopedVariable;
  const typeOf = (symbol: TypeScript.Symbol): TypeScript.Type => checker.getTypeOfSymbolAtLocation(symbol, cell);
  const symbols = topLevelSymbols(cell);
  return [...symbols.values()].filter(isVar).flatMap((symbol) => {
    const earlier = resolveValue(checker, symbol.name, cell.parent);
    if (!earlier || !isVar(earlier)) return [];
    if (isMadeFromItself(symbol) || typeOf(symbol) === typeOf(earlier)) symbols.delete(symbol.escapedName);
    return symbol.name;
  });
}

function isMadeFromItself({ name, valueDeclaration: declaration }: TypeScript.Symbol): boolean {
  if (!declaration || !ts.isVariableDeclaration(declaration) || !declaration.initializer) return false;
  return descendants(declaration.initializer, (node) => !ts.isFunctionLike(node)).some(
    (node) => ts.isIdentifier(node) && node.text === name && Reflect.get(node.parent, "name") !== node,
  );
}
