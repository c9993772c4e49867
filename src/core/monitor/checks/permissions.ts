import { describeMatch } from "../../permissions/describe.js";
import { matchEffects } from "../../permissions/match.js";
import type { Check } from "../state.js";

/** A tool whose policy names effects fails when none has been found. */
export const checkPermissions: Check = ({ effects, leavesUnmatched }, rules, { policy: { permissions } }) => {
  if (!effects && !rules.effects) return [];
  const match = matchEffects(effects ?? [], leavesUnmatched ? { ...permissions, unmatched: "allow" } : permissions);
  if (match.outcome === "allow") return [];
  const message = describeMatch(match);
  return [{ reason: "permission-rule", message, outcome: match.outcome }];
};
