import { quoted } from "../input/printable.js";
import { nearest } from "../input/suggest.js";
import type { ToolPolicy } from "../monitor/policy.js";
import type { CallEntry } from "../transcripts/transcript.js";

const MOST_NAMES = 200;

/** A rule about an argument that no call has checks nothing, and would otherwise do so in silence. */
export class Misspellings {
  readonly #seen = new Map<string, Set<string>>();

  constructor(private readonly tools: ReadonlyMap<string, ToolPolicy>) {}

  note(call: CallEntry): void {
    if (!this.tools.has(call.tool)) return;
    const seen = this.#seen.get(call.tool) ?? new Set<string>();
    this.#seen.set(call.tool, seen);
    if (seen.size < MOST_NAMES) for (const name in call.arguments) seen.add(name);
  }

  warnings(): string[] {
    return [...this.#seen].flatMap(([tool, seen]) => {
      const { authority = [], links = [], copied = [] } = this.tools.get(tool) ?? {};
      const named = new Set([...authority, ...links, ...copied].map((path) => path.split(".")[0] as string));
      const unnamed = [...seen].filter((name) => !named.has(name));
      return [...named].flatMap((name) => {
        const meant = seen.has(name) ? undefined : nearest(name, unnamed);
        if (!meant?.close) return [];
        return `the policy checks ${quoted(name)}, which no call of ${quoted(tool)} has; did you mean ${quoted(meant.name)}?`;
      });
    });
  }
}
