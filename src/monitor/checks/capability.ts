import { listed, quoted } from "../../input/printable.js";
import type { Delegation } from "../events.js";
import type { State } from "../state.js";
import type { Failure } from "../verdict.js";
import type { Check } from "./check.js";

export const checkCapability: Check = ({ actor, tool }, _policy, state, failures) => {
  const { policy, task } = state;
  if (!holds(state, actor, tool)) {
    const lacks = task && actor === undefined ? "the task does not allow" : `${nameOf(actor)} does not hold`;
    failures.push({ reason: "missing-capability", message: `${lacks} ${quoted(tool)}` });
  } else if (policy.default !== "allow" && !policy.tools.has(tool)) {
    const message = `the policy does not list ${quoted(tool)}`;
    failures.push({ reason: "missing-capability", message, outcome: policy.default });
  }
};

/** Equation 23.1: a child's capabilities are a subset of its parent's. */
export function checkDelegation({ parent, capabilities }: Delegation, state: State, failures: Failure[]): void {
  const wider = capabilities.filter((tool) => !holds(state, parent, tool));
  if (wider.length === 0) return;
  const names = listed([...new Set(wider)].map(quoted), "or");
  failures.push({
    reason: "widened-delegation",
    message: `${nameOf(parent)} cannot hand on what it does not hold: ${names}`,
  });
}

function holds({ capabilities, delegations, task }: State, actor: string | undefined, tool: string): boolean {
  if (actor !== undefined) return delegations.holds(actor, tool);
  return (capabilities?.has(tool) ?? true) && (task === undefined || task.tool === tool);
}

function nameOf(actor: string | undefined): string {
  return actor === undefined ? "the root agent" : quoted(actor);
}
