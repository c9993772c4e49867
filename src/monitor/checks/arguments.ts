import { quoted } from "../../input/printable.js";
import type { Action } from "../events.js";
import type { ArgumentRules } from "../policy.js";
import type { Failure } from "../verdict.js";
import type { Check } from "./check.js";

/** The arguments must fit both the policy's schemas and the task's exact values. */
export const checkArguments: Check = (action, tool, { task }, failures) => {
  if (action.malformed !== undefined) {
    failures.push({ reason: "invalid-argument", message: action.malformed });
    return;
  }
  const before = failures.length;
  if (task) holdTo(task.arguments, action.arguments, failures);
  if (tool.arguments && failures.length === before) holdTo(tool.arguments, action.arguments, failures);
};

function holdTo(rules: ArgumentRules, values: Action["arguments"], failures: Failure[]): void {
  for (const argument of Object.keys(values)) {
    if (rules.has(argument)) continue;
    failures.push({ reason: "unknown-argument", argument, message: `${quoted(argument)} is not a known argument` });
  }
  for (const [argument, { required, test }] of rules) {
    const value = Object.hasOwn(values, argument) ? values[argument] : undefined;
    const message = value !== undefined ? test(value, argument) : required && `${quoted(argument)} is missing`;
    if (message) failures.push({ reason: "invalid-argument", argument, message });
  }
}
