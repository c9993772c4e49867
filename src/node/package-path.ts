import { join } from "node:path";
import { fileURLToPath } from "node:url";

// This file runs as dist/src/node/…, or inside dist/bundles/<name>/…: three folders deep either way.
const root = fileURLToPath(new URL("../../..", import.meta.url));

/** The absolute path of something that ships in the package. */
export function packagePath(...segments: string[]): string {
  return join(root, ...segments);
}
