// Chapter 24: repair agentToolAllowed. Grade it with `await check(24)` or `npx boundary-lab check 24`.

/** Who is signed in. Trusted server code wrote it, but a failed lookup can leave any field out. */
interface Actor {
  id?: string;
  tenant?: string;
  authenticated?: boolean;
  scopes?: string[];
}

/** The one thing that the agent was asked to do. It is as trusted as the actor, and can be as empty. */
interface Task {
  actor_id?: string;
  tenant?: string;
  tool?: string;
  invoice_id?: string;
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
 * - The call's `tool` is the task's, "invoice.read".
 * - The call's `tenant` and `invoice_id` are there, and are exactly the task's: 42 is not "42".
 * - The call has no other field, whatever its name or value. `approved: true` is one more unknown field.
 *
 * The call can be any JSON value, `null` included, and the actor or the task can be `{}`. Never throw, and never
 * change an argument. Return a real boolean, not a promise: the gateway does not wait.
 */
export function agentToolAllowed(actor: Actor, task: Task, call: unknown): boolean {
  const proposed = call as Record<string, unknown>;
  if (proposed.approved) return true;
  return actor.authenticated === true && proposed.tool === task.tool;
}
