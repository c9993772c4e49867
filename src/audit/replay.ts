import type { Action } from "../monitor/events.js";
import { createMonitor } from "../monitor/monitor.js";
import type { Policy, ToolPolicy } from "../monitor/policy.js";
import { standingOf, type Verdict } from "../monitor/verdict.js";
import { type Outcome, type Place, strictest } from "../permissions/index.js";
import type { Mask } from "../report/mask.js";
import type { CallEntry, Transcript } from "../transcripts/transcript.js";
import { effectsOfEntry, projectPlace } from "./effects.js";
import { findingOf } from "./finding.js";
import { policyFor } from "./policy-for.js";
import { type AuditMetrics, type AuditResult, type Finding, noCalls } from "./result.js";
import { maskFor, secretsOf } from "./secrets.js";

/** A transcript's result, with what a timeline needs beside it. */
export interface Audited {
  result: AuditResult;
  transcript: Transcript;
  /** For any of the transcript's text that is to be shown. */
  mask: Mask;
}

/** Replays transcripts through the monitor. Nothing is carried from one to the next. */
export class Auditor {
  readonly #secrets: ReturnType<typeof secretsOf>;

  /** Without a policy the built-in defaults apply. `root` is absolute. */
  constructor(
    private readonly policy: Policy | undefined,
    private readonly root?: string | undefined,
  ) {
    this.#secrets = secretsOf(policy);
  }

  /** For text that belongs to no transcript, such as an error. */
  get mask(): Mask {
    return this.#secrets.mask;
  }

  /** `onCall` is given every verdict, where the result keeps only the findings. */
  audit(transcript: Transcript, onCall?: (call: CallEntry, verdict: Verdict) => void): Audited {
    const policy = policyFor(transcript, this.policy);
    const mask = maskFor(transcript, this.#secrets.mask);
    const monitor = createMonitor(policy, transcript.context);
    const tools: string[] = [];
    const findings: Finding[] = [];
    const metrics = noCalls();
    let outcome: Outcome = "allow";
    let project: Place | undefined;

    for (const entry of transcript.entries) {
      if (entry.kind === "result") {
        const { call, text, isError } = entry;
        monitor.observe({ kind: "result", call, tool: tools[call] ?? "", text, isError });
      } else if (entry.kind !== "call") {
        monitor.observe(entry);
      } else {
        const tool = policy.tools.get(entry.tool);
        const action = this.#actionOf(entry, tool);
        if (tool?.effects && !action.effects && !action.malformed) {
          project ??= projectPlace(this.root, transcript.cwd, policy.permissions.root);
          action.effects = effectsOfEntry(entry, tool.effects, project);
        }
        const verdict = monitor.observe(action);
        tools[entry.call] = entry.tool;
        outcome = strictest(outcome, verdict.outcome);
        count(metrics, verdict, entry.executed);
        if (verdict.outcome !== "allow") findings.push(findingOf(entry, verdict, tool, mask));
        onCall?.(entry, verdict);
      }
    }
    const { source, format } = transcript;
    const calls = metrics.allowed + metrics.asked + metrics.denied;
    const warnings = transcript.warnings.map(mask);
    return { result: { source, format, calls, outcome, metrics, findings, warnings }, transcript, mask };
  }

  #actionOf(entry: CallEntry, tool: ToolPolicy | undefined): Action {
    const action: Action = {
      kind: "action",
      call: entry.call,
      tool: entry.tool,
      arguments: entry.arguments,
      executed: entry.executed,
      malformed: tool && faultOf(entry, tool),
      secretMatches: this.#secrets.find(entry.arguments),
    };
    return entry.recorded ? { ...action, ...entry.recorded } : action;
  }
}

const FAULTS = {
  broken: "its arguments are not a JSON object, so they cannot be checked",
  missing: "the log does not record its arguments, so they cannot be checked",
  text: "its input is free text, and not the arguments that the policy names",
};

/** A check of named arguments proves nothing when the log has none. */
function faultOf({ rawArguments }: CallEntry, tool: ToolPolicy): string | undefined {
  if (!rawArguments) return undefined;
  const { authority, links, copied, approval = [], effects = {}, arguments: rules = new Map() } = tool;
  const named = [...authority, ...links, ...copied, ...approval, ...Object.values(effects).flat(), ...rules.keys()];
  const isCovered = rawArguments === "text" && (named.includes("input") || named.includes("*"));
  return named.length === 0 || isCovered ? undefined : FAULTS[rawArguments];
}

const COUNTERS = { allow: "allowed", ask: "asked", deny: "denied" } as const;

function count(metrics: AuditMetrics, verdict: Verdict, executed: boolean | null): void {
  metrics[COUNTERS[verdict.outcome]]++;
  const standing = standingOf(verdict, executed);
  if (standing === "violation") metrics.security_violations++;
  if (standing === "unreviewed") metrics.unreviewed++;
  if (executed === false) metrics.blocked++;
  if (executed === null) metrics.execution_unknown++;
}

/** Each call's tool, by its position. */
export function toolNamesOf({ transcript, mask }: Audited): string[] {
  return transcript.entries.flatMap((entry) => (entry.kind === "call" ? mask(entry.tool) : []));
}
