import { describeValue } from "../input/values.js";
import { canonicalJson } from "./canonical-json.js";
import type { ArgumentRules, ArgumentTest } from "./policy.js";

/** The one call that trusted code has authorised. `tenant` and every further field are its exact arguments. */
export interface Task {
  actor_id: string;
  tenant: string;
  tool: string;
  [argument: string]: unknown;
}

export interface TaskBinding {
  readonly actorId: string;
  readonly tenant: string;
  readonly tool: string;
  readonly arguments: ArgumentRules;
}

export function bindTask({ actor_id: actorId, tool, ...bound }: Task): TaskBinding {
  const rules = Object.entries(bound).map(([name, value]) => [name, { required: true, test: exactly(value) }] as const);
  return { actorId, tenant: bound.tenant, tool, arguments: new Map(rules) };
}

function exactly(expected: unknown): ArgumentTest {
  const json = canonicalJson(expected);
  const wanted = typeof expected === "object" ? json : describeValue(expected);
  return (value, name) =>
    (typeof value === "object" ? canonicalJson(value) === json : value === expected)
      ? undefined
      : `the task binds ${name} to ${wanted}, but the call has ${describeValue(value)}`;
}
