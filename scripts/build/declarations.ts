import { rmSync } from "node:fs";
import { packagePath } from "../../src/node/package-path.js";
import type { BuildStep } from "../build-step.js";

export default {
  builds: "the type declarations",
  inputs: ["src"],
  async run(): Promise<void> {
    const { default: ts } = await import("typescript");
    const outDir = packagePath("dist", "types");
    rmSync(outDir, { recursive: true, force: true });
    // Checking types is `npm run typecheck`'s job; a learner's first start should not wait for it.
    const { emitSkipped, diagnostics } = ts
      .createProgram([packagePath("src", "index.ts")], {
        module: ts.ModuleKind.NodeNext,
        target: ts.ScriptTarget.ES2023,
        lib: ["lib.es2023.d.ts"],
        types: ["node"],
        strict: true,
        noCheck: true,
        declaration: true,
        emitDeclarationOnly: true,
        stripInternal: true,
        rootDir: packagePath("src"),
        outDir,
      })
      .emit();
    if (emitSkipped) throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost({})));
  },
} satisfies BuildStep;
