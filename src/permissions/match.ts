import { ruleCover } from "./condition.js";
import { type Effect, IDLE, isIn, unknownEffect } from "./effect.js";
import type { Outcome } from "./outcome.js";
import type { Permissions, Rule, RuleForKind } from "./rules.js";

/** What the rules say about one effect. */
export interface EffectMatch {
  effect: Effect;
  outcome: Outcome;
  /** Undefined when no rule matched. */
  rule: Rule | undefined;
  /** No rule matched, and the policy leaves such effects to the agent's own prompts. The outcome is then ask. */
  deferred: boolean;
}

/** The effect that decides an action, and beside it every effect that was judged. */
export interface Match extends EffectMatch {
  all: readonly EffectMatch[];
}

const NO_RULES: readonly RuleForKind[] = [];
const NOTHING: Effect = unknownEffect("the action has no effect to judge");

/** Each effect meets its first matching rule, and the strictest outcome decides. */
export function matchEffects(effects: readonly Effect[], permissions: Permissions): Match {
  const all: EffectMatch[] = [];
  let deciding: EffectMatch | undefined;
  for (const effect of effects) {
    const match = matchEffect(effect, permissions);
    // Beside real effects, an allowed `echo` is not worth a mention.
    if (!match || (deciding && effect.note === IDLE && match.outcome === "allow")) continue;
    all.push(match);
    if (!deciding || outranks(match, deciding, permissions.rules)) deciding = match;
  }
  const { effect, outcome, rule, deferred } = deciding ?? unmatched(NOTHING, permissions);
  return { effect, outcome, rule, deferred, all };
}

/** Undefined for a guess that nothing forbids. */
function matchEffect(effect: Effect, permissions: Permissions): EffectMatch | undefined {
  let match: EffectMatch | undefined;
  let settled = false;
  // A wildcard or a folder can be partly under one rule and partly under a later one. The strictest of them counts.
  for (const { rule, conditions } of permissions.byKind.get(effect.kind) ?? NO_RULES) {
    const cover = ruleCover(conditions, effect, rule.outcome === "allow");
    if (cover === "none") continue;
    const applies = rule.outcome !== "allow" || (cover === "all" && !effect.guessed && !effect.unresolved);
    if (applies) match = stricter(match, { effect, outcome: rule.outcome, rule, deferred: false });
    settled = cover === "all" && effect.unresolved === undefined;
    if (settled) break;
  }
  if (!settled && !effect.guessed) match = stricter(match, unmatched(effect, permissions));
  if (isIn(effect, "protected")) {
    match = stricter(match, { effect, outcome: "ask", rule: undefined, deferred: false });
  }
  return match;
}

function unmatched(effect: Effect, { unmatched: outcome }: Permissions): EffectMatch {
  return { effect, outcome: outcome === "defer" ? "ask" : outcome, rule: undefined, deferred: outcome === "defer" };
}

function severity({ outcome, deferred }: EffectMatch): number {
  return outcome === "allow" ? 0 : deferred ? 1 : outcome === "ask" ? 2 : 3;
}

function stricter(earlier: EffectMatch | undefined, later: EffectMatch): EffectMatch {
  return earlier && severity(earlier) >= severity(later) ? earlier : later;
}

/** Among equally strict effects, the one with the earliest rule is reported; under one rule, a change before a read. */
function outranks(a: EffectMatch, b: EffectMatch, rules: readonly Rule[]): boolean {
  if (severity(a) !== severity(b)) return severity(a) > severity(b);
  if (a.rule === b.rule) return b.effect.kind === "read" && isChange(a.effect);
  return a.rule !== undefined && (!b.rule || rules.indexOf(a.rule) < rules.indexOf(b.rule));
}

function isChange({ kind, guessed }: Effect): boolean {
  return (kind === "write" || kind === "delete") && !guessed;
}
