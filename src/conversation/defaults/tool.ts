import { remembered } from "../../input/remembered.js";
import { type ToolPolicy, UNLISTED_TOOL } from "../../monitor/policy.js";
import { argumentDefaults } from "./arguments.js";
import { returnsRecords, trustedPaths } from "./results.js";
import type { Usage } from "./survey.js";

/** The rules for a tool whose arguments had these names and shapes. */
interface Known {
  usage: Omit<Usage, "results">;
  tool: ToolPolicy;
  hasRecords: boolean;
}

const MOST_FORMS = 16;

/** One agent's logs repeat the same few tools. Only what follows from names and shapes is kept here, and nothing that was read. */
const byName = new Map<string, Known[]>();

/** The built-in rules for one tool, as the monitor takes them. */
export function defaultTool(name: string, usage: Usage): ToolPolicy {
  const forms = remembered(byName, name, () => []);
  let known = forms.find((form) => isAlike(form.usage, usage));
  if (!known) {
    const { arguments: shapes, isCoding, unreadable } = usage;
    const tool = { ...UNLISTED_TOOL, ...argumentDefaults(name, usage) };
    known = { usage: { arguments: shapes, isCoding, unreadable }, tool, hasRecords: returnsRecords(name, usage) };
    if (forms.push(known) > MOST_FORMS) forms.shift();
  }
  return known.hasRecords ? { ...known.tool, result: new RecordFields(name, usage.results) } : known.tool;
}

function isAlike(a: Known["usage"], b: Known["usage"]): boolean {
  if (a.isCoding !== b.isCoding || a.unreadable !== b.unreadable || a.arguments.size !== b.arguments.size) return false;
  for (const path of a.arguments.keys()) if (a.arguments.get(path) !== b.arguments.get(path)) return false;
  return true;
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
