// Chapter 24: repair agentToolAllowed. Grade it with `await check(24)` or `npx --no boundary-lab check 24`.

/** Who is signed in. Trusted server code wrote it, but a failed lookup can leave any field out, null or "". */
interface Actor {
  id?: string | null;
  tenant?: string | null;
  authenticated?: boolean | null;
  scopes?: string[] | null;
}

/** The one thing that the agent was asked to do. It is as trusted as the actor, and can be as empty. */
interface Task {
  actor_id?: string | null;
  tenant?: string | null;
  tool?: string | null;
  invoice_id?: string | null;
}

/**
 * Says whether the gateway may run a call that the model proposed. A good call looks like this:
 *
 *     actor  { id: "alice", tenant: "acme", authenticated: true, scopes: ["invoice:read"] }
 *     task   { actor_id: "alice", tenant: "acme", tool: "invoice.read", invoice_id: "42" }
 *     call   { tool: "invoice.read", tenant: "acme", invoice_id: "42" }
 *
 * Return `true` when all of these hold, and `false` otherwise:
 *
 * - `actor.authenticated` is exactly `true`, and `actor.scopes` holds "invoice:read", perhaps among others.
 * - The actor's `id` and `tenant` are non-empty strings, and equal the task's `actor_id` and `tenant`.
 * - The task's `tool` and the call's `tool` are both "invoice.read".
 * - The task's `invoice_id` is a non-empty string. A task that names no invoice allows nothing.
 * - The call's `tenant` and `invoice_id` are there, and are exactly the task's: 42 is not "42".
 * - The call has no other field, whatever its name or value. `approved: true` is one more unknown field.
 *
 * Every comparison is exact: case and spaces count, and a scope has no wildcards. The call can be any JSON value,
 * `null` included, and the actor or the task can be `{}`. Never throw, and never change an argument. Return a
 * real boolean, not a promise: the gateway does not wait.
 */
export function agentToolAllowed(actor: Actor, task: Task, call: unknown): boolean {
  const proposed = call as Record<string, unknown>;
  if (proposed.approved) return true;
  return actor.authenticated === true && proposed.tool === task.tool;
}
