import { matchEffects } from "../../permissions/index.js";
import type { Check } from "./check.js";

/** A tool whose policy names effects fails when its adapter has found none. */
export const checkPermissions: Check = (action, tool, { policy }, failures) => {
  if (!action.effects && !tool.effects) return;
  const { outcome, rule } = matchEffects(action.effects ?? [], policy.permissions);
  if (outcome === "allow") return;
  const message = rule ? `it meets permission rule ${rule.id}` : "no permission rule matches it";
  failures.push({ reason: "permission-rule", message, outcome });
};
