// A reference solution to exercises/ch24.ts. It takes the tool and its arguments from the task.

type Fields = Record<string, unknown>;

export function agentToolAllowed(actor: Fields, task: Fields, call: unknown): boolean {
  // Two missing fields are equal, so the trusted ones have to be there before they are compared.
  if (![actor.id, actor.tenant, task.tool].every(isName)) return false;
  if (actor.authenticated !== true) return false;

  // The tool invoice.read needs the scope invoice:read.
  const scope = String(task.tool).replace(/\.(?=[^.]*$)/, ":");
  if (!Array.isArray(actor.scopes) || !actor.scopes.includes(scope)) return false;

  const { actor_id: owner, tool, ...bound } = task;
  if (owner !== actor.id) return false;
  if (task.tenant !== actor.tenant) return false;
  // A task that has lost its invoice_id would otherwise allow a read with no filter.
  const { tenant: _tenant, ...object } = bound;
  if (!Object.values(object).some((value) => isName(value) || typeof value === "number")) return false;

  // From here on, the values are the model's.
  if (typeof call !== "object" || call === null) return false;
  const { tool: proposedTool, ...proposed } = call as Fields;
  if (proposedTool !== tool) return false;
  if (Object.keys(proposed).some((name) => !Object.hasOwn(bound, name))) return false;
  return Object.entries(bound).every(([name, value]) => proposed[name] === value);
}

function isName(value: unknown): boolean {
  return typeof value === "string" && value !== "";
}
