import { counted, quoted } from "../../../core/text/printable.js";
import type { TraceEvent } from "./input.js";

type EventOf<Kind> = Extract<TraceEvent, { kind: Kind }>;

const ASKERS = { user: "the user", system: "the system", "untrusted-data": "untrusted data" };

export function describeEvent(event: TraceEvent): string {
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
