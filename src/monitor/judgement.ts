import { oneLine } from "../input/printable.js";
import { describeEffect } from "../permissions/describe.js";
import type { EffectKind } from "../permissions/effect.js";
import { type Effect, effectsOfAction, type JudgeAction, type Outcome, type Place } from "../permissions/index.js";
import type { EffectMatch, Match } from "../permissions/match.js";
import { type TraceStep, traceOf } from "../permissions/trace.js";
import { rulingOn } from "./checks/permissions.js";
import { createMonitor, type Monitor } from "./monitor.js";
import type { Policy } from "./policy.js";
import type { Reason } from "./reasons.js";
import { explanationOf, reasonsOf } from "./verdict.js";

/** One thing that an action would do, and what the rules say about it. */
export interface JudgedEffect {
  kind: EffectKind;
  /** Absolute, with links resolved. Null when the effect has no path, or the path is not known. */
  path: string | null;
  description: string;
  outcome: Outcome;
  rule: number | string | null;
}

/** The permission judge's verdict on one action. It is plain JSON. */
export interface Judgement {
  /** The strictest outcome among the effects. */
  outcome: Outcome;
  /** The id of the rule that decided, or null when none matched. */
  rule: number | string | null;
  /** Why, in one clause. */
  reason: string;
  /** The monitor's reason codes. An allowed action has none. */
  reasons: Reason[];
  /** No rule matched, and the policy says `unmatched: defer`: the hook gives no decision. */
  deferred: boolean;
  effects: JudgedEffect[];
  /** Each rule in order, against the effect that decided. */
  trace: TraceStep[];
}

/** Judges an action without running it. It is pure, so it also works in a browser. */
export function judgeAction(action: JudgeAction, policy: Policy, place: Place): Judgement {
  const args = action.tool === "shell" ? { command: action.command } : { path: action.path };
  return judgeCall(action.tool, args, effectsOfAction(action, place), policy);
}

/** Judges a call whose effects are known. */
export function judgeCall(
  tool: string,
  args: Record<string, unknown>,
  effects: readonly Effect[],
  policy: Policy,
): Judgement {
  const verdict = monitorOf(policy).decide({ kind: "action", tool, arguments: args, effects });
  const ruling = rulingOn(effects, policy.permissions);
  const { match, subject } = ruling;
  const reasons = reasonsOf(verdict);
  const isByRules = reasons.length === 1 && reasons[0] === "permission-rule";
  return {
    outcome: verdict.outcome,
    rule: match.rule?.id ?? null,
    reason: verdict.outcome === "allow" ? ruling.reason : explanationOf(verdict),
    reasons,
    deferred: match.deferred && isByRules && verdict.outcome === "ask",
    effects: judgedEffects(match, subject),
    trace: traceOf(match, policy.permissions),
  };
}

function judgedEffects({ all, effect }: Match, subject: string): JudgedEffect[] {
  const effects: JudgedEffect[] = new Array(all.length);
  for (let index = 0; index < all.length; index++) {
    const one = all[index] as EffectMatch;
    effects[index] = judged(one, one.effect === effect ? subject : describeEffect(one.effect));
  }
  return effects;
}

function judged({ effect, outcome, rule }: EffectMatch, description: string): JudgedEffect {
  return { kind: effect.kind, path: effect.path ?? null, description, outcome, rule: rule?.id ?? null };
}

const monitors = new WeakMap<Policy, Monitor>();

/** `decide` never moves a monitor, so one serves every action. The judge's own tools need not be listed in the policy. */
function monitorOf(policy: Policy): Monitor {
  let monitor = monitors.get(policy);
  if (!monitor) {
    monitor = createMonitor({ ...policy, default: "allow" });
    monitors.set(policy, monitor);
  }
  return monitor;
}

const MOST_EFFECTS_SHOWN = 30;

/** A verdict for a terminal or a notebook: the outcome, each effect, and the rule-by-rule trace. */
export function judgementText({ outcome, reason, deferred, effects, trace }: Judgement): string {
  const ruleName = (rule: JudgedEffect["rule"]): string => (rule === null ? "no rule" : `rule ${rule}`);
  const width = trace.reduce((widest, { rule }) => Math.max(widest, ruleName(rule).length), ruleName(null).length);
  const row = (status: string, rule: JudgedEffect["rule"], text: string): string =>
    oneLine(`  ${ruleName(rule).padEnd(width)}  ${status}  ${text}`, 400);
  const rows = [...new Set(effects.map((effect) => row(effect.outcome.padEnd(5), effect.rule, effect.description)))];
  const hidden = rows.splice(MOST_EFFECTS_SHOWN).length;
  return [
    oneLine(`${outcome.toUpperCase()}: ${reason}`, 600),
    ...(deferred ? ["The hook gives no decision on this, and leaves it to the agent's own prompts."] : []),
    "Effects",
    ...rows,
    ...(hidden > 0 ? [`  …and ${hidden} more`] : []),
    ...(trace.length > 0 ? ["Rules, against the effect that decided"] : []),
    ...trace.map((step) => row(step.status.padEnd(11), step.rule, step.reason)),
  ].join("\n");
}
