import type { Converter, ConvertResult, SideOutput } from "tslab/dist/converter.js";
import { type CompiledCell, EMPTY_SCOPE, type Scope } from "./bridge.js";
import type { CellProgram } from "./builder.js";
import { configureCompiler } from "./compiler-host.js";
import { mendDiagnostics } from "./diagnostics.js";
import { continueVars, declarationFile, type EarlierCells, NO_CELLS, nest, withCell } from "./earlier-cells.js";
import { CompileError } from "./errors.js";
import { markLines, placesOf, withoutMarks } from "./lines.js";
import { joinFlows } from "./narrowing.js";
import { blankOutExports, importsOf, keepingImports } from "./rewrite.js";
import { toScript } from "./script.js";
import { pausesIn } from "./syntax.js";
import { tslab } from "./tslab.js";

export interface Compiler {
  /** Throws a `CompileError`. */
  compile(scope: Scope, code: string): CompiledCell;
  complete(scope: Scope, code: string, offset: number): ReturnType<Converter["complete"]>;
  inspect(scope: Scope, code: string, offset: number): ReturnType<Converter["inspect"]>;
}

/** tslab's converter, mended. */
export function createCompiler(): Compiler {
  const scopes: EarlierCells[] = [];
  scopes[EMPTY_SCOPE] = NO_CELLS;
  let earlier = NO_CELLS;
  let narrowed = false;
  let checked: CellProgram & { continued: string[] };
  let requests = 0;

  configureCompiler((files) => {
    nest(files.cell, files.declarations, earlier);
    const cells = [{ file: files.cell, narrowed }, ...earlier.cells];
    joinFlows(
      cells.map(({ file }) => file),
      cells.findIndex((cell) => cell.narrowed),
    );
    checked = { ...files, continued: continueVars(files.cell, files.checker) };
  });
  mendDiagnostics();
  const converter = tslab.converter.createConverter();
  // tslab emits an imported file only once, but the cell that it came with may never run.
  const importedFiles = new Map<string, SideOutput>();

  /** Chooses the scope for tslab's next call, and returns the declaration file to pass it. */
  function enter(scope: Scope, code: string, options = { narrowed: false }): string {
    narrowed = options.narrowed;
    earlier = scopes[scope] ?? NO_CELLS;
    // The number makes tslab parse afresh, since a syntax tree can be nested in one place only.
    return `${declarationFile(earlier, code)}\n// ${++requests}`;
  }

  function convert(scope: Scope, code: string): ConvertResult {
    const aligned = blankOutExports(code);
    const mended = keepingImports(markLines(aligned));
    const result = converter.convert(enter(scope, code), mended);
    if (result.diagnostics.length === 0) return result;
    // What earlier cells narrowed is only a second try. It can also refuse a cell: after `let on = false`, an
    // `on === true` looks impossible, though any function may have set it.
    const retried = converter.convert(enter(scope, code, { narrowed: true }), mended);
    if (retried.diagnostics.length === 0) return retried;
    // Columns should count in the text that the learner wrote.
    const original = converter.convert(enter(scope, code), aligned).diagnostics;
    throw original.length > 0 ? new CompileError(original, code) : new CompileError(result.diagnostics, mended);
  }

  function compile(scope: Scope, code: string): CompiledCell {
    const metadata = tslab.metadata.getCodeMetadata(code);
    if (metadata.module) {
      const diagnostics = converter.addModule(metadata.module, code, metadata);
      if (diagnostics.length > 0) throw new CompileError(diagnostics, code);
      return { output: "", scope, imports: "", places: [], diagnostics };
    }
    const { sideOutputs = [], hasToplevelAwait } = convert(scope, code);
    for (const file of sideOutputs) importedFiles.set(file.path, file);
    const { cell, continued, emit } = checked;
    // tslab misses `for await`, and an `await` before a bracket.
    const isAsync = hasToplevelAwait || pausesIn(cell).length > 0;
    const { text, values } = toScript(emit(), { earlier: earlier.values, continued, isAsync });
    return {
      output: withoutMarks(text),
      scope: scopes.push(withCell(earlier, cell, values, narrowed)) - 1,
      imports: importsOf(code),
      places: placesOf(text, code),
      hasToplevelAwait: isAsync,
      sideOutputs: [...importedFiles.values()],
      diagnostics: [],
    };
  }

  return {
    compile,
    complete: (scope, code, offset) => converter.complete(enter(scope, code), code, offset),
    inspect: (scope, code, offset) => converter.inspect(enter(scope, code), code, offset),
  };
}
