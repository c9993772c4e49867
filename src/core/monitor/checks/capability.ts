import { listedRules } from "../../policy/policy.js";
import { listed, quoted } from "../../text/printable.js";
import type { Delegation } from "../events.js";
import type { Check, State } from "../state.js";
import type { Failure } from "../verdict.js";

export const checkCapability: Check = ({ actor, tool, rules }, _rules, state) => {
  const { policy, task } = state;
  if (!holds(state, actor, tool)) {
    const lacks = task && actor === undefined ? "the task does not allow" : `${nameOf(actor)} does not hold`;
    return [{ reason: "missing-capability", message: `${lacks} ${quoted(tool)}` }];
  }
  if (policy.default === "allow" || rules || listedRules(policy, tool)) return [];
  return [
    { reason: "missing-capability", message: `the policy does not list ${quoted(tool)}`, outcome: policy.default },
  ];
};

/** Equation 23.1: a child's capabilities are a subset of its parent's. */
export function checkDelegation({ parent, capabilities }: Delegation, state: State): Failure[] {
  const wider = capabilities.filter((tool) => !holds(state, parent, tool));
  if (wider.length === 0) return [];
  const names = listed([...new Set(wider)].map(quoted), "or");
  return [
    { reason: "widened-delegation", message: `${nameOf(parent)} cannot hand on what it does not hold: ${names}` },
  ];
}

function holds({ capabilities, delegations, task }: State, actor: string | undefined, tool: string): boolean {
  if (actor !== undefined) return delegations.holds(actor, tool);
  return (capabilities?.has(tool) ?? true) && (task === undefined || task.tool === tool);
}

function nameOf(actor: string | undefined): string {
  return actor === undefined ? "the root agent" : quoted(actor);
}
