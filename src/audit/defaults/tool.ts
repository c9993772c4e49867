import { type ToolPolicy, UNLISTED_TOOL } from "../../monitor/policy.js";
import { argumentDefaults } from "./arguments.js";
import { returnsRecords, trustedPaths } from "./results.js";
import type { Usage } from "./survey.js";

const MOST_REMEMBERED = 2000;

/** One agent's logs repeat the same few tools. Only what follows from names and shapes is kept here, and nothing that was read. */
const bySignature = new Map<string, { tool: ToolPolicy; hasRecords: boolean }>();

/** The built-in rules for one tool, as the monitor takes them. */
export function defaultTool(name: string, usage: Usage): ToolPolicy {
  // Lengths keep any name from passing for two.
  let signature = `${usage.isCoding} ${usage.unreadable} ${name.length} ${name}`;
  for (const [path, shape] of usage.arguments) signature += `${shape} ${path.length} ${path}`;
  let known = bySignature.get(signature);
  if (!known) {
    known = { tool: { ...UNLISTED_TOOL, ...argumentDefaults(name, usage) }, hasRecords: returnsRecords(name, usage) };
    if (bySignature.size === MOST_REMEMBERED) bySignature.clear();
    bySignature.set(signature, known);
  }
  return known.hasRecords ? { ...known.tool, result: new RecordFields(name, usage.results) } : known.tool;
}

/** Most results are never parsed, so their fields are looked for only when one is. */
class RecordFields {
  #paths: string[] | undefined;

  constructor(
    private readonly tool: string,
    private readonly results: readonly string[],
  ) {}

  get trusted(): string[] {
    this.#paths ??= trustedPaths(this.tool, this.results);
    return this.#paths;
  }
}
