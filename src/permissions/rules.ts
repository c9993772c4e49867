import type { Problem } from "../input/origin.js";
import { oneLine, quoted } from "../input/printable.js";
import type { Path } from "../input/values.js";
import type { EffectKind, FileGroup } from "./effect.js";
import type { Outcome } from "./outcome.js";
import { type PathPattern, parsePattern } from "./pattern.js";

type OneOrMore<Item> = Item | readonly Item[];

/** Every key that is given must hold. Within a key's list, one item is enough. */
export interface ConditionDocument {
  effect: OneOrMore<Exclude<EffectKind, "unknown">>;
  files?: OneOrMore<FileGroup>;
  /** From the project's root, `~` or `/`. A folder covers what is in it. */
  path?: OneOrMore<string>;
  /** Paths that the condition leaves out. */
  except?: OneOrMore<string>;
  /** `git` covers every subcommand, and `git commit` only that one. */
  program?: OneOrMore<string>;
}

export interface RuleDocument {
  id: number | string;
  description?: string;
  /** The rule matches when one of its conditions does. */
  condition: OneOrMore<ConditionDocument>;
  outcome: Outcome;
}

/** The `permissions` section of a policy, as it is written. */
export interface PermissionsDocument {
  /** The project's folder. A relative one starts from the working directory. */
  root?: string;
  /** For an effect that no rule matches. `defer` leaves it to the agent's own prompts, and asks where there are none. */
  unmatched?: Outcome | "defer";
  /** In order: the first rule that matches an effect decides it. */
  rules?: readonly RuleDocument[];
}

export interface Condition {
  effects: readonly EffectKind[];
  files: readonly FileGroup[] | undefined;
  paths: readonly PathPattern[] | undefined;
  except: readonly PathPattern[] | undefined;
  programs: readonly string[] | undefined;
}

export interface Rule {
  id: number | string;
  description: string;
  conditions: readonly Condition[];
  outcome: Outcome;
}

/** The `permissions` section with every default filled in. */
export interface Permissions {
  root: string;
  unmatched: Outcome | "defer";
  rules: readonly Rule[];
}

function list<Item>(value: OneOrMore<Item>): readonly Item[] {
  return [value].flat() as Item[];
}

export function resolvePermissions(document: PermissionsDocument | undefined): Permissions {
  const { root = ".", unmatched = "ask", rules = [] } = document ?? {};
  return { root, unmatched, rules: rules.map(resolveRule) };
}

function resolveRule({ id, description = "", condition, outcome }: RuleDocument): Rule {
  const conditions = list(condition).map(resolveCondition);
  return { id, description: oneLine(description.trim().replace(/\s+/g, " ")), conditions, outcome };
}

function resolveCondition({ effect, files, path, except, program }: ConditionDocument): Condition {
  return {
    effects: list(effect),
    files: files && list(files),
    paths: path ? list(path).map(parsePattern) : undefined,
    except: except ? list(except).map(parsePattern) : undefined,
    programs: program ? list(program) : undefined,
  };
}

const WITH_PATH: readonly EffectKind[] = ["read", "write", "delete", "run"];

/** Faults that the schema cannot see. Each path starts at the policy, with `permissions`. */
export function permissionProblems(document: PermissionsDocument | undefined): Problem[] {
  const ids = new Set<string>();
  return (document?.rules ?? []).flatMap(({ id, condition }, index) => {
    const at = ["permissions", "rules", index];
    const problems = list(condition).flatMap((one, position) =>
      conditionProblems(one, [...at, "condition", ...(Array.isArray(condition) ? [position] : [])]),
    );
    if (ids.has(String(id))) problems.push({ path: [...at, "id"], message: "is already the id of an earlier rule" });
    ids.add(String(id));
    return problems;
  });
}

/** A condition that can never hold would be a hole in a deny rule. */
function conditionProblems(condition: ConditionDocument, at: Path): Problem[] {
  const problems: Problem[] = [];
  const report = (key: string, message: string): void => void problems.push({ path: [...at, key], message });
  const effects = list(condition.effect);
  const pathless = effects.find((effect) => !WITH_PATH.includes(effect));
  for (const key of ["files", "path", "except"] as const) {
    if (condition[key] !== undefined && pathless) report(key, `cannot apply to "${pathless}", which has no path`);
  }
  const onFile = effects.find((effect) => effect !== "run" && WITH_PATH.includes(effect));
  if (condition.program !== undefined && onFile) report("program", `cannot apply to "${onFile}", which has no program`);
  for (const key of ["path", "except"] as const) {
    for (const text of list(condition[key] ?? [])) {
      if (/\{.*,.*\}/.test(text)) report(key, `has braces in ${quoted(text)}; list each path instead`);
      if (text.startsWith("!")) report(key, `has the negation ${quoted(text)}; use "except" instead`);
      if (/^\$\{?\w/.test(text)) report(key, `has a variable in ${quoted(text)}; start from the root, "~" or "/"`);
    }
  }
  return problems;
}
