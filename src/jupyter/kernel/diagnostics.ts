// Where a cell is judged otherwise than a module would be.
import type TypeScript from "@tslab/typescript-for-tslab";
import { isCell } from "./builder.js";
import { descendants, isForAwait, pausesIn, resolveValue } from "./syntax.js";
import { ts } from "./tslab.js";

const OUTSIDE_ROOT_FOLDER = 6059;
const OUTSIDE_MESSAGE = "A cell can import files only from the notebook's own folder. For JSON, use readInput(path).";
const IMPLICITLY_ANY = 7005;

export function mendDiagnostics(): void {
  const fork = ts as unknown as {
    getPreEmitDiagnosticsOfFiles(program: TypeScript.Program, files: unknown): TypeScript.Diagnostic[];
  };
  const diagnose = fork.getPreEmitDiagnosticsOfFiles;
  fork.getPreEmitDiagnosticsOfFiles = (program, files) => {
    // Asking for the checker is what nests the cell.
    const checker = program.getTypeChecker();
    return diagnose(program, files).flatMap((diagnostic) => {
      if (diagnostic.code === OUTSIDE_ROOT_FOLDER) return { ...diagnostic, messageText: OUTSIDE_MESSAGE };
      return isAboutTopLevelForAwait(diagnostic) || isAboutEarlierUntyped(diagnostic, checker) ? [] : diagnostic;
    });
  };
}

/** tslab forgives a top-level `await`, but not a `for await`, though it would run in the same async wrapper. */
function isAboutTopLevelForAwait({ file, start }: TypeScript.Diagnostic): boolean {
  if (!file || !isCell(file)) return false;
  return pausesIn(file).some((node) => isForAwait(node) && node.awaitModifier?.getStart() === start);
}

/** `let x` and `const xs = []` get their types from assignments, which the checker follows within one cell only. */
function isAboutEarlierUntyped({ code, file, start }: TypeScript.Diagnostic, checker: TypeScript.TypeChecker): boolean {
  if (code !== IMPLICITLY_ANY || !file) return false;
  const name = descendants(file).find((node) => ts.isIdentifier(node) && node.getStart() === start);
  const symbol = name && resolveValue(checker, name.getText(), name);
  return symbol?.valueDeclaration !== undefined && symbol.valueDeclaration.getSourceFile() !== file;
}
