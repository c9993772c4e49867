import { InputError } from "../../input/error.js";
import { counted } from "../../input/printable.js";
import { pathsPresent } from "../../provenance/fields.js";
import type { Transcript } from "../../transcripts/transcript.js";
import { argumentDefaults } from "../../conversation/defaults/arguments.js";
import { returnsRecords, trustedPaths } from "../../conversation/defaults/results.js";
import { noteShape } from "../../conversation/defaults/shapes.js";
import { surveyOf, type Usage } from "../../conversation/defaults/survey.js";
import { builtInPolicy } from "../policy-for.js";
import { type DraftedTool, draftYaml } from "./yaml.js";

interface Seen {
  usage: Usage;
  /** The trusted paths that led to a value in some result. */
  fields: Set<string>;
}

/** Gathers what the built-in defaults amount to, over many transcripts. */
export class LogDraft {
  readonly #tools = new Map<string, Seen>();
  #transcripts = 0;

  add(transcript: Transcript): void {
    this.#transcripts++;
    for (const [name, usage] of surveyOf(transcript)) {
      const seen = this.#tools.get(name) ?? { usage: { ...usage, results: [] }, fields: new Set<string>() };
      this.#tools.set(name, seen);
      for (const [path, shape] of usage.arguments) noteShape(seen.usage.arguments, path, shape);
      seen.usage.isCoding &&= usage.isCoding;
      seen.usage.unreadable ||= usage.unreadable;
      if (!returnsRecords(name, usage)) continue;
      const unconfirmed = trustedPaths(name, usage.results).filter((path) => !seen.fields.has(path));
      if (unconfirmed.length === 0) continue;
      for (const text of usage.results) for (const path of pathsPresent(text, unconfirmed)) seen.fields.add(path);
    }
  }

  toYaml(): string {
    if (this.#transcripts === 0) throw new InputError("there is no transcript to draft a policy from");
    const tools = [...this.#tools].map(([name, seen]) => drafted(name, seen));
    return draftYaml({
      origin: [
        `What the built-in defaults amount to for the tools in ${counted(this.#transcripts, "transcript")}.`,
        "Before it guards a live agent, consider default: deny, and unmatched: ask if there are permissions.",
      ],
      default: "ask",
      tools: tools.sort((a, b) => (a.name < b.name ? -1 : 1)),
      unmatched: "allow",
      outcomes: builtInPolicy().document.outcomes,
    });
  }
}

function drafted(name: string, { usage, fields }: Seen): DraftedTool {
  const result = returnsRecords(name, usage) && { result: { trusted: [...fields].sort() } };
  const rules = { ...result, ...argumentDefaults(name, usage) };
  const names = [...usage.arguments.keys()].filter((path) => !path.includes("."));
  const notes = [
    ...(names.length > 0 ? [`Arguments seen: ${names.join(", ")}`] : []),
    ...(usage.unreadable ? ['Some calls had broken or unlogged arguments; "input" stands for those.'] : []),
  ];
  return { name, rules, notes };
}
