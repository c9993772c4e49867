import type TypeScript from "@tslab/typescript-for-tslab";
import { ts } from "./tslab.js";

interface Internals {
  bindSourceFile(file: TypeScript.SourceFile, options: TypeScript.CompilerOptions): void;
}
type ResolvedFile = TypeScript.SourceFile & {
  resolvedModules?: { forEach(visit: (entry: TypeScript.ResolvedModuleWithFailedLookupLocations) => void): void };
};

/**
 * Only as much of an incremental builder as tslab uses. TypeScript's own creates a type checker and maps how all
 * files depend on each other at every update, and tslab makes two updates for each cell.
 */
export const createLightBuilder: TypeScript.CreateProgram<TypeScript.BuilderProgram> = (
  roots,
  options = {},
  ...rest
) => {
  const builder = ts.createAbstractBuilder(roots, options, ...rest);
  const program = builder.getProgram();
  return Object.assign(builder, {
    getSourceFile(path: string) {
      const file = program.getSourceFile(path);
      // tslab reads the names that a cell declares, which binding finds.
      if (file) (ts as unknown as Internals).bindSourceFile(file, options);
      return file;
    },
    getAllDependencies(root: TypeScript.SourceFile) {
      const files = new Set<ResolvedFile>([root]);
      for (const file of files) {
        file.resolvedModules?.forEach(({ resolvedModule }) => {
          const imported = resolvedModule && program.getSourceFile(resolvedModule.resolvedFileName);
          if (imported && !imported.isDeclarationFile) files.add(imported);
        });
      }
      return [...files].map(({ fileName }) => fileName);
    },
  });
};
