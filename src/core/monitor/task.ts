import { canonicalJson } from "../json/canonical.js";
import { describePath, describeValue, isExactNumber, type Path } from "../json/values.js";
import type { ArgumentRules, ArgumentTest } from "../policy/policy.js";
import { oneLine } from "../text/printable.js";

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
  return (value, name) => differenceOf(expected, value, [name]);
}

/** The first place where a call's value is not the task's. What cannot be compared exactly counts as different. */
function differenceOf(expected: unknown, found: unknown, path: Path): string | undefined {
  if (typeof expected === "number" && !isExactNumber(expected)) {
    return `the task binds ${describePath(path)} to a number that cannot be compared exactly; give it as a string`;
  }
  const steps = sharedSteps(expected, found);
  if (!steps && expected === found) return undefined;
  if (!steps) return `the task binds ${describePath(path)} to ${spelled(expected)}, but the call has ${spelled(found)}`;
  for (const step of steps) {
    const difference = differenceOf((expected as Parts)[step], (found as Parts)[step], [...path, step]);
    if (difference) return difference;
  }
  return undefined;
}

type Parts = Record<string | number, unknown>;

/** The indexes of two lists of one length, or the keys of two objects that have the same keys. */
function sharedSteps(a: unknown, b: unknown): Path | undefined {
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length ? [...a.keys()] : undefined;
  if (!isPlainObject(a) || !isPlainObject(b)) return undefined;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => Object.hasOwn(b, key)) ? keys : undefined;
}

/** Not a Date or a Map, whose keys say nothing of what it holds. */
function isPlainObject(value: unknown): value is Parts {
  return Object.prototype.toString.call(value) === "[object Object]";
}

function spelled(value: unknown): string {
  return typeof value === "object" ? oneLine(canonicalJson(value), 200) : describeValue(value);
}
