import { describeEffect, describeMatch } from "../../permissions/describe.js";
import { type Effect, type Match, matchEffects, type Permissions } from "../../permissions/index.js";
import type { Check } from "./check.js";

/** A tool whose policy names effects fails when its adapter has found none. */
export const checkPermissions: Check = (action, tool, { policy }, failures) => {
  if (!action.effects && !tool.effects) return;
  const { match, reason } = explainedMatch(action.effects ?? [], policy.permissions);
  if (match.outcome !== "allow") failures.push({ reason: "permission-rule", message: reason, outcome: match.outcome });
};

interface ExplainedMatch {
  effects: readonly Effect[];
  permissions: Permissions;
  match: Match;
  /** The deciding effect in words. */
  subject: string;
  reason: string;
}

let last: ExplainedMatch | undefined;

/** The last answer is kept, because the judge asks again straight after the monitor, to show its working. */
export function explainedMatch(effects: readonly Effect[], permissions: Permissions): ExplainedMatch {
  if (last?.effects !== effects || last.permissions !== permissions) {
    const match = matchEffects(effects, permissions);
    const subject = describeEffect(match.effect);
    last = { effects, permissions, match, subject, reason: describeMatch(match, subject) };
  }
  return last;
}
