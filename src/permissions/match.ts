import { type RuleForKind, rulesFor } from "./by-kind.js";
import { ruleCover } from "./condition.js";
import { type Effect, IDLE, unknownEffect } from "./effect.js";
import { ANYTHING, bitsOf, PROTECTED } from "./groups.js";
import { shortList } from "./lists.js";
import type { Outcome } from "./outcome.js";
import type { Permissions, Rule } from "./rules.js";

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

const NOTHING: Effect = unknownEffect("the action has no effect to judge");

/** Each effect meets its first matching rule, and the strictest outcome decides. */
export function matchEffects(effects: readonly Effect[], permissions: Permissions): Match {
  const all = shortList<EffectMatch>();
  let deciding: EffectMatch | undefined;
  for (let index = 0; index < effects.length; index++) {
    const effect = effects[index] as Effect;
    const match = matchEffect(effect, permissions);
    if (match === undefined) continue;
    // Beside real effects, an allowed `echo` is not worth a mention.
    if (deciding !== undefined && match.outcome === "allow" && effect.note === IDLE) continue;
    all.push(match);
    if (deciding === undefined || outranks(match, deciding, permissions.rules)) deciding = match;
  }
  const { effect, outcome, rule, deferred } = deciding ?? unmatched(NOTHING, permissions);
  return { effect, outcome, rule, deferred, all };
}

/** Undefined for a guess that nothing forbids. */
function matchEffect(effect: Effect, permissions: Permissions): EffectMatch | undefined {
  const { rules } = rulesFor(permissions.byKind, effect.kind);
  const groups = bitsOf(effect.files) | ANYTHING;
  const isGuess = effect.guessed === true;
  const isResolved = effect.unresolved === undefined;
  let match: EffectMatch | undefined;
  let isSettled = false;
  // A wildcard or a folder can be partly under one rule and partly under a later one. The strictest of them counts.
  for (let index = 0; index < rules.length && !isSettled; index++) {
    const { rule, allows, groups: covered, conditions } = rules[index] as RuleForKind;
    const cover = (groups & covered) !== 0 ? "all" : ruleCover(conditions, effect, allows);
    if (cover === "none") continue;
    isSettled = cover === "all" && isResolved;
    if (!allows || (isSettled && !isGuess))
      match = stricter(match, { effect, outcome: rule.outcome, rule, deferred: false });
  }
  if (!isSettled && !isGuess) match = stricter(match, unmatched(effect, permissions));
  if ((groups & PROTECTED) !== 0) match = stricter(match, { effect, outcome: "ask", rule: undefined, deferred: false });
  return match;
}

function unmatched(effect: Effect, { unmatched: outcome }: Permissions): EffectMatch {
  return { effect, outcome: outcome === "defer" ? "ask" : outcome, rule: undefined, deferred: outcome === "defer" };
}

function severity({ outcome, deferred }: EffectMatch): number {
  return outcome === "allow" ? 0 : deferred ? 1 : outcome === "ask" ? 2 : 3;
}

function stricter(earlier: EffectMatch | undefined, later: EffectMatch): EffectMatch {
  return earlier !== undefined && severity(earlier) >= severity(later) ? earlier : later;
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
