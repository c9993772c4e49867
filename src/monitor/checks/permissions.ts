import { oneLine } from "../../input/printable.js";
import { describeMatch } from "../../permissions/describe.js";
import { matchEffects } from "../../permissions/match.js";
import type { Check } from "./check.js";

/** A tool whose policy names effects fails when its adapter has found none. */
export const checkPermissions: Check = (action, tool, { policy }, failures) => {
  if (!action.effects && !tool.effects) return;
  const match = matchEffects(action.effects ?? [], policy.permissions);
  if (match.outcome === "allow") return;
  failures.push({ reason: "permission-rule", message: oneLine(describeMatch(match), 600), outcome: match.outcome });
};
