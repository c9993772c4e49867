import type TypeScript from "@tslab/typescript-for-tslab";
import { ts } from "./tslab.js";

type ResolvedFile = TypeScript.SourceFile & {
  resolvedModules?: { forEach(visit: (entry: TypeScript.ResolvedModuleWithFailedLookupLocations) => void): void };
};

/** The two files that tslab makes for a request, ready to be checked. */
export interface CellProgram {
  cell: TypeScript.SourceFile;
  declarations: TypeScript.SourceFile;
  checker: TypeScript.TypeChecker;
  /** The cell as a JavaScript module. */
  emit(): string;
}

export const isCell = ({ fileName }: TypeScript.SourceFile): boolean => fileName.endsWith("/__tslab__.ts");
const isDeclarations = ({ fileName }: TypeScript.SourceFile): boolean => fileName.endsWith("/__prev__.d.ts");

/**
 * Only as much of an incremental builder as tslab uses. TypeScript's own creates a type checker and maps how all
 * files depend on each other at every update. This one also leaves the cell's names unbound until it is checked, so
 * that tslab finds none to export.
 */
export function lightBuilder(
  beforeChecking: (files: CellProgram) => void,
): TypeScript.CreateProgram<TypeScript.BuilderProgram> {
  return (...args) => {
    const builder = ts.createAbstractBuilder(...args);
    const program = builder.getProgram();
    const { getTypeChecker } = program;
    program.getTypeChecker = () => {
      program.getTypeChecker = getTypeChecker;
      const checker = getTypeChecker();
      const files = program.getSourceFiles();
      const [cell, declarations] = [files.find(isCell), files.find(isDeclarations)];
      if (cell && declarations) beforeChecking({ cell, declarations, checker, emit: () => emitted(program, cell) });
      return checker;
    };
    return Object.assign(builder, {
      getSourceFile(path) {
        const file = program.getSourceFile(path);
        // Completion walks up the tree before it asks for the checker, which would link it.
        if (file && isCell(file)) Reflect.get(ts, "setParentRecursive")(file, false);
        return file;
      },
      getAllDependencies: (root) => importedSources(program, root),
      // tslab converts imported files. Of the cell it gets nothing, since `toScript` does that.
      emit(file, write) {
        if (!file || !isCell(file)) return program.emit(file, write);
        write?.("outDir/__tslab__.js", "", false);
        return { emitSkipped: true, diagnostics: [] };
      },
    } satisfies Partial<TypeScript.BuilderProgram>);
  };
}

function emitted(program: TypeScript.Program, file: TypeScript.SourceFile): string {
  let output = "";
  program.emit(file, (_, text) => {
    output = text;
  });
  return output;
}

function importedSources(program: TypeScript.Program, root: TypeScript.SourceFile): string[] {
  const files = new Set<ResolvedFile>([root]);
  for (const file of files) {
    file.resolvedModules?.forEach(({ resolvedModule }) => {
      const imported = resolvedModule && program.getSourceFile(resolvedModule.resolvedFileName);
      if (imported && !imported.isDeclarationFile) files.add(imported);
    });
  }
  return [...files].map(({ fileName }) => fileName);
}
