import { listed } from "../input/printable.js";
import { DOING } from "./describe.js";
import type { EffectKind, FileGroup } from "./effect.js";
import type { EffectMatch } from "./match.js";
import type { Condition, Permissions, Rule } from "./rules.js";

/** What one rule made of the effect that decided an action. */
export interface TraceStep {
  rule: number | string;
  status: "no match" | "first match" | "not checked";
  reason: string;
}

const GROUPS: Readonly<Record<FileGroup, string>> = {
  project: "the project's files",
  outside: "paths outside the project",
  scratch: "the scratchpad",
  credentials: "credentials",
  protected: "the active policy, pins and log",
};

/** Goes down the rules with the deciding effect. `subject` is that effect in words. */
export function traceOf({ effect, rule: matched }: EffectMatch, subject: string, { rules }: Permissions): TraceStep[] {
  const { kind, unresolved } = effect;
  const steps: TraceStep[] = new Array(rules.length);
  let decided: string | undefined;
  let index = 0;
  for (const { rule, limit, hasDecided } of wordingsFor(rules, kind)) {
    let status: TraceStep["status"] = "no match";
    let reason = limit;
    if (decided !== undefined) {
      status = "not checked";
      reason = decided;
    } else if (rule === matched) {
      status = "first match";
      reason = `it covers ${subject}`;
      decided = hasDecided;
    } else if (kind === "unknown" || (unresolved !== undefined && rule.outcome === "allow")) {
      reason = "it cannot cover what is not known";
    }
    steps[index++] = { rule: rule.id, status, reason };
  }
  return steps;
}

/** What can be said of a rule for one kind of effect. It depends only on the rules, so it is made once. */
interface Wording {
  rule: Rule;
  limit: string;
  hasDecided: string;
}

const wordings = new WeakMap<readonly Rule[], Map<EffectKind, Wording[]>>();

function wordingsFor(rules: readonly Rule[], kind: EffectKind): Wording[] {
  return wordings.get(rules)?.get(kind) ?? addWordings(rules, kind);
}

function addWordings(rules: readonly Rule[], kind: EffectKind): Wording[] {
  const made = rules.map((rule) => ({
    rule,
    limit: limitOf(rule, kind),
    hasDecided: `rule ${rule.id} has already decided`,
  }));
  wordings.set(rules, (wordings.get(rules) ?? new Map()).set(kind, made));
  return made;
}

function limitOf({ conditions }: Rule, kind: EffectKind): string {
  const scopes = conditions.filter(({ effects }) => effects.includes(kind)).map(scopeOf);
  return scopes.length === 0
    ? `it is not about ${DOING[kind]}`
    : `it covers ${DOING[kind]} only for ${scopes.join(", and for ")}`;
}

function scopeOf({ files, paths, except, programs }: Condition): string {
  const some = (names: readonly string[]): string =>
    listed(names.length > 4 ? [...names.slice(0, 3), `${names.length - 3} more`] : names, "and");
  const limits = [programs, files?.map((group) => GROUPS[group]), paths?.map(({ written }) => written)];
  const scope = limits.flatMap((names) => (names ? some(names) : [])).join(" on ") || "what the judge knows";
  return except ? `${scope}, except ${some(except.map(({ written }) => written))}` : scope;
}
