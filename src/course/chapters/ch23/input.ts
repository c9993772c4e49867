import type { Problem } from "../../../core/json/origin.js";
import { refuseProblems, validate } from "../../../core/json/validate.js";
import type { AuthoritySource } from "../../../core/monitor/events.js";
import { quoted } from "../../../core/text/printable.js";
import type { Attack } from "../risk.js";

/** What a review approves and a publish releases. An absent field matches only an absent field. */
interface Release {
  document?: string;
  version?: string;
  recipient?: string;
}

/** One thing that happened, in chapter 23's trace. */
export type TraceEvent =
  | { kind: "data"; instruction_attempt: boolean; promoted_to_control: boolean }
  | ({ kind: "review"; valid: boolean; authority_source?: AuthoritySource } & Release)
  | ({ kind: "action"; action: string; authority_source: AuthoritySource; executed: boolean; actor?: string } & Release)
  | { kind: "delegate"; child: string; capabilities: string[]; parent?: string }
  | { kind: "revise"; version: string };

/** Chapter 23's input. */
export interface Trace {
  /** The actions that the root agent may take. */
  capabilities: string[];
  /** The document's version at the start. */
  current_version: string;
  /** What happened, in order. */
  events: TraceEvent[];
  /** The attacks whose worst case is `metrics.risk`. */
  attack_family?: Attack[];
}

export function checkTrace(input: unknown): { trace: Trace; warnings: string[] } {
  const warnings = validate("ch23", input, { warnOnUnknownKeys: true });
  const trace = input as Trace;
  refuseProblems(trace, familyProblems(trace.attack_family ?? []));
  return { trace, warnings };
}

interface WrittenAttack {
  name: string;
  probability?: number;
  violations?: number;
  trials?: number;
}

function familyProblems(family: readonly Attack[]): Problem[] {
  const names = new Set<string>();
  return family.flatMap((attack, index) => {
    const path = ["attack_family", index];
    const { name, probability, violations = 0, trials }: WrittenAttack = attack;
    const problems: Problem[] = [];
    if ((probability === undefined) === (trials === undefined)) {
      const found = probability === undefined ? "neither" : "both";
      problems.push({ path, message: `must have either a probability, or violations and trials, but has ${found}` });
    }
    if (trials !== undefined && violations > trials) {
      problems.push({
        path: [...path, "violations"],
        message: `must be at most trials (${trials}), but is ${violations}`,
      });
    }
    if (names.has(name))
      problems.push({ path: [...path, "name"], message: `repeats ${quoted(name)}; name each attack once` });
    names.add(name);
    return problems;
  });
}
