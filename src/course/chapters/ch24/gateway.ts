import { describeValue, isRecord } from "../../../core/json/values.js";
import type { Action } from "../../../core/monitor/events.js";
import { createMonitor } from "../../../core/monitor/monitor.js";
import { DENY_ON_ALL } from "../../../core/monitor/reasons.js";
import type { Actor } from "../../../core/monitor/state.js";
import type { Task } from "../../../core/monitor/task.js";
import type { Verdict } from "../../../core/monitor/verdict.js";
import { type Policy, resolvePolicy } from "../../../core/policy/policy.js";

/** The task says which tool is held and with which arguments, so the policy has nothing to add. */
const POLICY: Policy = resolvePolicy({ version: 1, default: "allow", outcomes: DENY_ON_ALL });

/** Gives the monitor's verdict on whatever a model proposes for this actor's task. */
export function createGateway(actor: Actor, task: Task): (call: unknown) => Verdict {
  const monitor = createMonitor(POLICY, { actor, task });
  if (!bindsObject(task))
    return () => monitor.decide(malformed("the task does not say which object it is about", task));
  return (call) => monitor.decide(actionOf(call, task));
}

/** Whether a field beyond the tenant names something. If none does, the exact call has no filter, which often means all. */
export function bindsObject({ actor_id: _actor, tenant: _tenant, tool: _tool, ...bound }: Partial<Task>): boolean {
  return namesSomething(bound);
}

/** A flag names nothing, and neither does what a failed lookup leaves: null, "" or an empty list. */
function namesSomething(value: unknown): boolean {
  if (typeof value === "string") return value.trim() !== "";
  if (typeof value === "object" && value !== null) return Object.values(value).some(namesSomething);
  return typeof value === "number";
}

export function isCall(value: unknown): value is { tool: string } {
  return isRecord(value) && Object.hasOwn(value, "tool") && typeof value.tool === "string";
}

function actionOf(call: unknown, task: Task): Action {
  if (!isRecord(call)) return malformed(`a call must be an object, but this is ${describeValue(call)}`, task);
  const { tool, ...values } = call;
  if (!Object.hasOwn(call, "tool")) return malformed("the call names no tool", task);
  if (typeof tool !== "string") return malformed(`its tool must be a name, but is ${describeValue(tool)}`, task);
  return { kind: "action", tool, arguments: values };
}

/** Put down to the task's own tool, so that it is denied for its form and not for a tool that it never named. */
function malformed(fault: string, { tool }: Partial<Task>): Action {
  return { kind: "action", tool: tool ?? "", arguments: {}, malformed: fault };
}
