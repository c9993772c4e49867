import type TypeScript from "@tslab/typescript-for-tslab";
import type { Converter, ConvertResult } from "tslab/dist/converter.js";
import { configureCompiler } from "./compiler-host.js";
import { CompileError } from "./errors.js";
import { blankOutExports, parse, shareVariables, spellOutProperties, topLevelForAwaits } from "./rewrite.js";
import { ts, tslab } from "./tslab.js";

const OUTSIDE_ROOT_FOLDER = 6059;
const OUTSIDE_MESSAGE = "A cell can import files only from the notebook's own folder. For JSON, use readInput(path).";

/** tslab's converter, mended. `convert` throws a `CompileError`. `busy` holds 1 while any of it runs. */
export function createCompiler(busy: Int32Array): Converter {
  const shielded =
    <Args extends unknown[], Result>(work: (...args: Args) => Result) =>
    (...args: Args): Result => {
      Atomics.store(busy, 0, 1);
      try {
        return work(...args);
      } finally {
        Atomics.store(busy, 0, 0);
      }
    };

  configureCompiler();
  mendDiagnostics();
  mendTranspiling();
  const converter = shielded(tslab.converter.createConverter)();

  function convert(declarations: string, code: string): ConvertResult {
    const aligned = blankOutExports(code);
    const mended = spellOutProperties(aligned);
    const result = converter.convert(declarations, mended);
    if (result.diagnostics.length > 0) {
      // Columns should count in the text that the learner wrote.
      const original = mended === aligned ? [] : converter.convert(declarations, aligned).diagnostics;
      throw original.length > 0 ? new CompileError(original, code) : new CompileError(result.diagnostics, mended);
    }
    return { ...result, hasToplevelAwait: result.hasToplevelAwait || topLevelForAwaits(parse(code)).length > 0 };
  }

  return {
    convert: shielded(convert),
    complete: shielded(converter.complete),
    inspect: shielded(converter.inspect),
    addModule: shielded(converter.addModule),
    close: converter.close,
  };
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
