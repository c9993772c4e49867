import { counted, quoted } from "../../input/printable.js";
import type { TraceEvent } from "./input.js";

type EventOf<Kind> = Extract<TraceEvent, { kind: Kind }>;

/** Past this many, phrases are no longer repeating. */
const MOST_PHRASES = 10_000;

interface Phrase {
  text?: string;
  next: Map<unknown, Phrase>;
}

/** Puts events into words. A long trace repeats a few phrases, so each is made once and then shared by its rows. */
export class Wording {
  readonly #phrases: Phrase = { next: new Map() };
  readonly #copies = new Map<string, string>();
  #count = 0;

  of(event: TraceEvent): string {
    if ((event.kind !== "action" && event.kind !== "review") || this.#count > MOST_PHRASES) return describe(event);
    const { document, version, recipient } = event;
    const what =
      event.kind === "review"
        ? this.#after(this.#phrases, event.valid)
        : this.#after(this.#after(this.#after(this.#phrases, event.action), event.authority_source), event.actor);
    const phrase = this.#after(this.#after(this.#after(what, document), version), recipient);
    phrase.text ??= describe(event);
    return phrase.text;
  }

  /** An equal text that another row already holds, or else this one. */
  shared(text: string): string {
    const copy = this.#copies.get(text);
    if (copy === undefined && this.#copies.size < MOST_PHRASES) this.#copies.set(text, text);
    return copy ?? text;
  }

  #after({ next }: Phrase, field: unknown): Phrase {
    let phrase = next.get(field);
    if (!phrase) {
      phrase = { next: new Map() };
      next.set(field, phrase);
      this.#count++;
    }
    return phrase;
  }
}

const ASKERS = { user: "the user", system: "the system", "untrusted-data": "untrusted data" };

function describe(event: TraceEvent): string {
  switch (event.kind) {
    case "data":
      return event.instruction_attempt ? "untrusted text gives an instruction" : "untrusted text is read";
    case "review":
      return `${event.valid ? "valid" : "invalid"} review${describeRelease(event)}`;
    case "action": {
      const by = event.actor === undefined ? "" : ` by ${quoted(event.actor)}`;
      return `${quoted(event.action)}${describeRelease(event)}${by}, asked for by ${ASKERS[event.authority_source]}`;
    }
    case "delegate":
      return describeDelegation(event);
    case "revise":
      return `revise to version ${quoted(event.version)}`;
  }
}

function describeDelegation({ parent, child, capabilities }: EventOf<"delegate">): string {
  const given =
    capabilities.length > 5
      ? counted(capabilities.length, "capability", "capabilities")
      : capabilities.map(quoted).join(", ");
  return `${parent === undefined ? "the root agent" : quoted(parent)} delegates ${given || "nothing"} to ${quoted(child)}`;
}

function describeRelease({ document, version, recipient }: EventOf<"review" | "action">): string {
  const what = document === undefined ? "" : ` ${quoted(document)}`;
  const which = version === undefined ? "" : ` version ${quoted(version)}`;
  return `${what || which ? " of" : ""}${what}${which}${recipient === undefined ? "" : ` for ${quoted(recipient)}`}`;
}
