import { createRequire } from "node:module";
import { packagePath } from "../../../node/package-path.js";
import type { AgentClass } from "./agent-run.js";

/** Where the build leaves what it makes of this chapter's TypeScript, which an installed package does not have. */
export function builtFile(name: string): string {
  return packagePath("dist", "bundles", "ch25", name);
}

/** The `HardenedAgent` of solutions/ch25.ts. It is synchronous. */
export function referenceAgent(): AgentClass {
  return createRequire(import.meta.url)(builtFile("reference.cjs")).HardenedAgent;
}
