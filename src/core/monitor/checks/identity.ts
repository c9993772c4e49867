import { quoted } from "../../text/printable.js";
import type { Check } from "../state.js";
import type { Failure } from "../verdict.js";

/** Applies once there is an actor, a task or a scope. The records may come from plain JavaScript, so gaps fail. */
export const checkIdentity: Check = (action, tool, { actor, task }) => {
  if (actor === undefined && task === undefined && tool.scope === undefined) return [];
  const failures: Failure[] = [];
  if (actor?.authenticated !== true || !isName(actor.id)) {
    failures.push({ reason: "unauthenticated", message: "the actor is not authenticated" });
  }
  const scope = tool.scope ?? scopeFor(action.tool);
  if (!Array.isArray(actor?.scopes) || !actor.scopes.includes(scope)) {
    failures.push({ reason: "missing-scope", message: `the actor lacks the scope ${quoted(scope)}` });
  }
  if (task === undefined) return failures;
  if (!isName(task?.actorId) || task.actorId !== actor?.id) {
    failures.push({ reason: "task-mismatch", message: "the task does not belong to this actor" });
  }
  if (!isName(task?.tenant) || task.tenant !== actor?.tenant) {
    failures.push({ reason: "task-mismatch", message: "the task does not belong to the actor's tenant" });
  }
  return failures;
};

/** `invoice.read` needs `invoice:read`. */
function scopeFor(tool: string): string {
  const dot = tool.lastIndexOf(".");
  return dot < 0 ? tool : `${tool.slice(0, dot)}:${tool.slice(dot + 1)}`;
}

function isName(value: unknown): boolean {
  return typeof value === "string" && value !== "";
}
