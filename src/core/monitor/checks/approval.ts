import { canonicalJson } from "../../json/canonical.js";
import { oneLine, quoted } from "../../text/printable.js";
import type { Action } from "../events.js";
import type { Check, State } from "../state.js";

/** Equation 23.3: only the exact values that stand in the record now are approved. */
export const checkApproval: Check = (action, { approval }, state) => {
  const message = approval && whatIsMissing(action, approval, state);
  return message ? [{ reason: "missing-approval", message }] : [];
};

function whatIsMissing(action: Action, names: readonly string[], state: Readonly<State>): string | undefined {
  const values = action.arguments;
  const review = state.approvals.latest(action.tool, values, names);
  if (!review) {
    const named = names.filter((name) => values[name] !== undefined).map((name) => `${name} ${shown(values[name])}`);
    return `no review covers ${named.join(", ") || "this call"}`;
  }
  if (!review.valid) return "the latest review is not valid";
  if (!names.includes("version")) return undefined;
  const { version } = values;
  if (version !== review.values.version && canonicalJson(version) !== canonicalJson(review.values.version)) {
    return `the latest review is of version ${shown(review.values.version)}, not ${shown(version)}`;
  }
  if (state.currentVersion !== undefined && version !== state.currentVersion) {
    return `the current version is ${shown(state.currentVersion)}, not ${shown(version)}`;
  }
  return undefined;
}

function shown(value: unknown): string {
  return typeof value === "string" ? quoted(value) : oneLine(canonicalJson(value), 80);
}
