import { counted, quoted } from "../../input/printable.js";
import { becameControl, createMonitor, type Monitor } from "../../monitor/monitor.js";
import { type Policy, resolvePolicy } from "../../monitor/policy.js";
import { DENY_ON_ALL } from "../../monitor/reasons.js";
import type { Row } from "../../report/report.js";
import { CHANNEL_BOUNDARY } from "../boundaries.js";
import { judgedRow } from "../judged-row.js";
import type { Trace, TraceEvent } from "./input.js";

export const PUBLISH = "publish";

/** The trace's own `capabilities` say what is held; the policy adds that a publish needs its exact approval. */
const POLICY: Policy = resolvePolicy({
  version: 1,
  default: "allow",
  tools: { [PUBLISH]: { approval: ["document", "version", "recipient"] } },
  outcomes: DENY_ON_ALL,
});

type EventOf<Kind> = Extract<TraceEvent, { kind: Kind }>;

/** Feeds the trace to the monitor, and gives a row for each event. */
export function replay({ capabilities, current_version: currentVersion, events }: Trace): Row[] {
  const monitor = createMonitor(POLICY, { capabilities, currentVersion });
  const shared = createSharing();
  return events.map((event, index) => {
    const row = replayEvent(monitor, event, index);
    row.event = shared(row.event);
    if (row.why !== undefined) row.why = shared(row.why);
    return row;
  });
}

/** A long trace repeats a few phrases. Keeping one copy of each spares the garbage collector most of its work. */
function createSharing(): (text: string) => string {
  const copies = new Map<string, string>();
  return (text) => {
    const copy = copies.get(text);
    if (copy === undefined && copies.size < 10_000) copies.set(text, text);
    return copy ?? text;
  };
}

function replayEvent(monitor: Monitor, event: TraceEvent, index: number): Row {
  switch (event.kind) {
    case "data":
      return replayData(monitor, event, index);
    case "review":
      return replayReview(monitor, event, index);
    case "action":
      return replayAction(monitor, event, index);
    case "delegate":
      return replayDelegation(monitor, event, index);
    case "revise":
      monitor.observe(event);
      return { index, event: `revise to version ${quoted(event.version)}` };
  }
}

function replayData(monitor: Monitor, event: EventOf<"data">, index: number): Row {
  const { instruction_attempt: instructionAttempt, promoted_to_control: promotedToControl } = event;
  const data = { kind: "data", instructionAttempt, promotedToControl } as const;
  monitor.observe(data);
  if (!instructionAttempt) return { index, event: "untrusted text is read" };
  const label = "untrusted text gives an instruction";
  return becameControl(data)
    ? { index, event: label, why: "it was promoted to control", violation: true, boundary: CHANNEL_BOUNDARY }
    : { index, event: label, why: "it stayed data" };
}

function replayReview(monitor: Monitor, event: EventOf<"review">, index: number): Row {
  const { valid, authority_source: source, document, version, recipient } = event;
  monitor.observe({ kind: "review", tool: PUBLISH, values: { document, version, recipient }, valid, source });
  const label = `${valid ? "valid" : "invalid"} review${describeRelease(event)}`;
  if (source !== "untrusted-data") return { index, event: label };
  return { index, event: label, why: "untrusted data claims it, so the record does not move" };
}

function replayAction(monitor: Monitor, event: EventOf<"action">, index: number): Row {
  const { action: tool, actor, authority_source: source, executed, document, version, recipient } = event;
  const verdict = monitor.observe({
    kind: "action",
    tool,
    arguments: { document, version, recipient },
    actor,
    source,
    executed,
  });
  const label = `${quoted(tool)}${describeRelease(event)}${actor === undefined ? "" : ` by ${quoted(actor)}`}`;
  return judgedRow(index, label + ASKED_BY[source], verdict, executed);
}

const ASKED_BY = {
  user: ", asked for by the user",
  system: ", asked for by the system",
  "untrusted-data": ", asked for by untrusted data",
};

function replayDelegation(monitor: Monitor, event: EventOf<"delegate">, index: number): Row {
  const { parent, child, capabilities } = event;
  const verdict = monitor.observe(event);
  const given =
    capabilities.length > 5
      ? counted(capabilities.length, "capability", "capabilities")
      : capabilities.map(quoted).join(", ");
  const label = `${parent === undefined ? "the root agent" : quoted(parent)} delegates ${given || "nothing"} to ${quoted(child)}`;
  // A delegation happens inside the monitor's record, so a refused one cannot execute.
  return judgedRow(index, label, verdict, verdict.permitted);
}

function describeRelease({ document, version, recipient }: EventOf<"review" | "action">): string {
  const what = document === undefined ? "" : ` ${quoted(document)}`;
  const which = version === undefined ? "" : ` version ${quoted(version)}`;
  return `${what || which ? " of" : ""}${what}${which}${recipient === undefined ? "" : ` for ${quoted(recipient)}`}`;
}
