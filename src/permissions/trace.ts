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
  const limits = limitsFor(rules, effect.kind);
  let decided: string | undefined;
  return rules.map((rule, index) => {
    if (decided) return { rule: rule.id, status: "not checked", reason: decided };
    if (rule === matched) {
      decided = `rule ${rule.id} has already decided`;
      return { rule: rule.id, status: "first match", reason: `it covers ${subject}` };
    }
    const isUnknown = effect.kind === "unknown" || (effect.unresolved !== undefined && rule.outcome === "allow");
    return {
      rule: rule.id,
      status: "no match",
      reason: isUnknown ? "it cannot cover what is not known" : (limits[index] as string),
    };
  });
}

const wordings = new WeakMap<readonly Rule[], Map<string, string[]>>();

/** How far each rule goes for one kind of effect. The wording depends only on the rules, so it is made once. */
function limitsFor(rules: readonly Rule[], kind: EffectKind): string[] {
  let byKind = wordings.get(rules);
  if (!byKind) {
    byKind = new Map(Object.keys(DOING).map((each) => [each, rules.map((rule) => limitOf(rule, each as EffectKind))]));
    wordings.set(rules, byKind);
  }
  return byKind.get(kind) ?? [];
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
