// A policy's rules, sorted once by the kind of effect that they are about.
import type { EffectKind } from "./effect.js";
import { ANYTHING, bitsOf, PROJECT } from "./groups.js";
import type { Condition, Rule } from "./rules.js";
import type { Wording } from "./trace.js";

export interface RulesForKind {
  kind: EffectKind;
  /** In the policy's order. */
  rules: readonly RuleForKind[];
  /** What a trace says of each of the policy's rules. It is made for the first trace. */
  wordings: readonly Wording[] | undefined;
}

/** A rule, with those of its conditions that name one kind of effect. */
export interface RuleForKind {
  rule: Rule;
  allows: boolean;
  /** The groups that it covers outright. */
  groups: number;
  /** The conditions that take a closer look. */
  conditions: readonly Condition[];
}

/** The commonest first, and last the one that no rule can name. */
const KINDS: readonly EffectKind[] = [
  "read",
  "write",
  "run",
  "delete",
  "network",
  "install",
  "push",
  "elevate",
  "download-and-execute",
  "unknown",
];

export function sortByKind(rules: readonly Rule[]): RulesForKind[] {
  return KINDS.map((kind) => ({ kind, rules: rules.flatMap((rule) => forKind(rule, kind)), wordings: undefined }));
}

/** A kind that this release does not know, as a log may hold, is taken for `unknown`. */
export function rulesFor(byKind: readonly RulesForKind[], kind: EffectKind): RulesForKind {
  let index = 0;
  while (index < KINDS.length - 1 && KINDS[index] !== kind) index++;
  return byKind[index] as RulesForKind;
}

function forKind(rule: Rule, kind: EffectKind): RuleForKind[] {
  const own = rule.conditions.filter(({ effects }) => effects.includes(kind));
  const allows = rule.outcome === "allow";
  const outright = (condition: Condition): number => groupsCovered(condition, allows);
  const groups = own.reduce((bits, condition) => bits | outright(condition), 0);
  return own.length === 0 ? [] : [{ rule, allows, groups, conditions: own.filter((one) => outright(one) === 0) }];
}

/** Zero for a condition that depends on more than an effect's groups. */
function groupsCovered({ files, paths, except, programs }: Condition, allows: boolean): number {
  if (paths || except || programs) return 0;
  // An unfamiliar program is never allowed by its kind alone, and `rm -r ..` takes in the project from outside.
  if (!files) return allows ? 0 : ANYTHING;
  return !allows && bitsOf(files) & PROJECT ? 0 : bitsOf(files);
}
