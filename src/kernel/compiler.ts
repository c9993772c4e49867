import type TypeScript from "@tslab/typescript-for-tslab";
import type { Converter, ConvertResult, SideOutput } from "tslab/dist/converter.js";
import type { CompiledCell } from "./bridge.js";
import { configureCompiler } from "./compiler-host.js";
import { CompileError } from "./errors.js";
import { GATE_EXPRESSION } from "./gate.js";
import { markLines, placesOf, withoutMarks } from "./lines.js";
import {
  blankOutExports,
  gateAwaits,
  importsOf,
  parse,
  shareVariables,
  spellOutProperties,
  topLevelForAwaits,
} from "./rewrite.js";
import { ts, tslab } from "./tslab.js";

const OUTSIDE_ROOT_FOLDER = 6059;
const OUTSIDE_MESSAGE = "A cell can import files only from the notebook's own folder. For JSON, use readInput(path).";

export interface Compiler extends Pick<Converter, "complete" | "inspect"> {
  /** Throws a `CompileError`. `declarations` describes the names from earlier cells. */
  compile(declarations: string, code: string): CompiledCell;
}

/** tslab's converter, mended. */
export function createCompiler(): Compiler {
  configureCompiler();
  mendDiagnostics();
  mendTranspiling();
  const converter = tslab.converter.createConverter();
  // tslab emits an imported file only once, but the cell that it came with may never run.
  const importedFiles = new Map<string, SideOutput>();

  function convert(declarations: string, code: string): ConvertResult {
    const aligned = blankOutExports(code);
    const mended = markLines(spellOutProperties(aligned));
    const result = converter.convert(declarations, mended);
    if (result.diagnostics.length === 0) return result;
    // Columns should count in the text that the learner wrote.
    const original = converter.convert(declarations, aligned).diagnostics;
    throw original.length > 0 ? new CompileError(original, code) : new CompileError(result.diagnostics, mended);
  }

  function compile(declarations: string, code: string): CompiledCell {
    const metadata = tslab.metadata.getCodeMetadata(code);
    if (metadata.module) {
      const diagnostics = converter.addModule(metadata.module, code, metadata);
      if (diagnostics.length > 0) throw new CompileError(diagnostics, code);
      return { output: "", declOutput: declarations, imports: "", places: [], diagnostics };
    }
    const { output = "", ...result } = convert(declarations, code);
    for (const file of result.sideOutputs ?? []) importedFiles.set(file.path, file);
    return {
      ...result,
      output: `"use strict"; ${gateAwaits(withoutMarks(output), GATE_EXPRESSION)}`,
      imports: importsOf(code),
      places: placesOf(output, code),
      declOutput: result.declOutput ?? "",
      hasToplevelAwait: result.hasToplevelAwait || topLevelForAwaits(parse(code)).length > 0,
      sideOutputs: [...importedFiles.values()],
    };
  }

  return { compile, complete: converter.complete, inspect: converter.inspect };
}

function mendDiagnostics(): void {
  const fork = ts as unknown as { getPreEmitDiagnosticsOfFiles(...args: unknown[]): TypeScript.Diagnostic[] };
  const diagnose = fork.getPreEmitDiagnosticsOfFiles;
  fork.getPreEmitDiagnosticsOfFiles = (...args) =>
    diagnose(...args).flatMap((diagnostic) => {
      if (diagnostic.code === OUTSIDE_ROOT_FOLDER) return { ...diagnostic, messageText: OUTSIDE_MESSAGE };
      return isAboutTopLevelForAwait(diagnostic) ? [] : diagnostic;
    });
}

/** tslab forgives a top-level `await`, but not a `for await`, though it would run in the same async wrapper. */
function isAboutTopLevelForAwait({ file, start }: TypeScript.Diagnostic): boolean {
  if (!file?.fileName.endsWith("/__tslab__.ts")) return false;
  return topLevelForAwaits(file).some((loop) => loop.awaitModifier?.getStart() === start);
}

/** tslab's last step turns a module into CommonJS. */
function mendTranspiling(): void {
  const { transpileModule } = ts;
  ts.transpileModule = (module, options) => transpileModule(shareVariables(module), options);
}
