import Module from "node:module";
import { packagePath } from "../../node/package-path.js";

/** In a cell, this name means the package that the kernel belongs to, whatever folder the notebook is in. */
export const LIBRARY = "boundary-lab";

export function resolveLibraryAtRunTime(): void {
  // Cells are CommonJS, and Node 20 has no public hook for `require`.
  const loader = Module as unknown as { _resolveFilename(request: string, ...rest: unknown[]): string };
  const resolveFilename = loader._resolveFilename;
  loader._resolveFilename = (request, ...rest) =>
    request === LIBRARY ? packagePath("dist", "src", "index.js") : resolveFilename.call(loader, request, ...rest);
}
