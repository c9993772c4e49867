import { packagePath } from "../../node/package-path.js";

export const KERNEL_NAME = "boundary-lab";

/** A `kernel.json`. */
export interface KernelSpec {
  argv: string[];
  display_name: string;
  language: string;
  interrupt_mode: "message";
  metadata: Record<string, unknown>;
}

export const KERNEL_SPEC: KernelSpec = {
  argv: [
    process.execPath,
    // Interrupting a loop unwinds Node's own frames, which this check would take for corruption.
    "--no-force-async-hooks-checks",
    packagePath("dist", "src", "kernel", "launcher.js"),
    "{connection_file}",
  ],
  display_name: "TypeScript (Boundary Lab)",
  language: "typescript",
  // Windows has no signal to interrupt with.
  interrupt_mode: "message",
  metadata: { debugger: false },
};

export const LANGUAGE_INFO = {
  name: "typescript",
  mimetype: "text/typescript",
  file_extension: ".ts",
  pygments_lexer: "typescript",
  // JupyterLab reads `mode`; the classic notebook reads the other two.
  codemirror_mode: { mode: "typescript", name: "javascript", typescript: true },
};
