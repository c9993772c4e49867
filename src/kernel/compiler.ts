import type TypeScript from "@tslab/typescript-for-tslab";
import type { Converter, ConvertResult } from "tslab/dist/converter.js";
import { configureCompiler } from "./compiler-host.js";
import { CompileError } from "./errors.js";
import { parse, spellOutProperties, topLevelForAwaits } from "./rewrite.js";
import { ts, tslab } from "./tslab.js";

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
  allowTopLevelForAwait();
  const converter = shielded(tslab.converter.createConverter)();

  function convert(declarations: string, code: string): ConvertResult {
    const mended = spellOutProperties(code);
    const result = converter.convert(declarations, mended);
    if (result.diagnostics.length > 0) {
      // Columns should count in the text that the learner wrote.
      const original = mended === code ? [] : converter.convert(declarations, code).diagnostics;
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

/** tslab forgives a top-level `await`, but not a `for await`, though it would run in the same async wrapper. */
function allowTopLevelForAwait(): void {
  const fork = ts as unknown as { getPreEmitDiagnosticsOfFiles(...args: unknown[]): TypeScript.Diagnostic[] };
  const diagnose = fork.getPreEmitDiagnosticsOfFiles;
  const isForgiven = ({ file, start }: TypeScript.Diagnostic): boolean =>
    file?.fileName.endsWith("/__tslab__.ts") === true &&
    topLevelForAwaits(file).some((loop) => loop.awaitModifier?.getStart() === start);
  fork.getPreEmitDiagnosticsOfFiles = (...args) => diagnose(...args).filter((diagnostic) => !isForgiven(diagnostic));
}
