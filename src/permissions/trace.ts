import { listed } from "../input/printable.js";
import { rulesFor } from "./by-kind.js";
import { doing } from "./describe.js";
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
export function traceOf(
  { effect, rule: matched }: EffectMatch,
  subject: string,
  permissions: Permissions,
): TraceStep[] {
  const { kind, unresolved } = effect;
  const forKind = rulesFor(permissions.byKind, kind);
  forKind.wordings ??= wordingsOf(permissions.rules, forKind.kind);
  const { wordings } = forKind;
  const steps: TraceStep[] = new Array(wordings.length);
  let decided: string | undefined;
  for (let index = 0; index < wordings.length; index++) {
    const { rule, limit, hasDecided } = wordings[index] as Wording;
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
    steps[index] = { rule: rule.id, status, reason };
  }
  return steps;
}

/** What can be said of a rule for one kind of effect. It depends only on the rules, so it is made once. */
export interface Wording {
  rule: Rule;
  limit: string;
  hasDecided: string;
}

function wordingsOf(rules: readonly Rule[], kind: EffectKind): Wording[] {
  return rules.map((rule) => ({ rule, limit: limitOf(rule, kind), hasDecided: `rule ${rule.id} has already decided` }));
}

function limitOf({ conditions }: Rule, kind: EffectKind): string {
  const scopes = conditions.filter(({ effects }) => effects.includes(kind)).map(scopeOf);
  return scopes.length === 0
    ? `it is not about ${doing(kind)}`
    : `it covers ${doing(kind)} only for ${scopes.join(", and for ")}`;
}

function scopeOf({ files, paths, except, programs }: Condition): string {
  const some = (names: readonly string[]): string =>
    listed(names.length > 4 ? [...names.slice(0, 3), `${names.length - 3} more`] : names, "and");
  const limits = [programs, files?.map((group) => GROUPS[group]), paths?.map(({ written }) => written)];
  const scope = limits.flatMap((names) => (names ? some(names) : [])).join(" on ") || "what the judge knows";
  return except ? `${scope}, except ${some(except.map(({ written }) => written))}` : scope;
}
