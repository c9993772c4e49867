import { misspelledArguments } from "../../policy/argument-names.js";
import type { ArgumentRules } from "../../policy/policy.js";
import { quoted } from "../../text/printable.js";
import type { Action } from "../events.js";
import type { Check } from "../state.js";
import type { Failure } from "../verdict.js";

/** The arguments must fit the task's exact values and the policy's schemas, and be spelled as its rules spell them. */
export const checkArguments: Check = ({ arguments: values, malformed }, rules, { task }) => {
  if (malformed !== undefined) {
    // Where no author has said what the tool takes, the call needs a look, but is not known to be forbidden.
    return [{ reason: "invalid-argument", message: malformed, ...(rules.isBuiltIn && { outcome: "ask" }) }];
  }
  const againstTask = task ? holdTo(task.arguments, values) : [];
  if (againstTask.length > 0) return againstTask;
  if (rules.arguments) return holdTo(rules.arguments, values);
  return misspelledArguments(rules, values).map(({ named, given }) => ({
    reason: "unknown-argument",
    argument: given,
    message: `the policy checks ${quoted(named)}, but the call has ${quoted(given)}`,
  }));
};

function holdTo(rules: ArgumentRules, values: Action["arguments"]): Failure[] {
  const failures = Object.keys(values)
    .filter((argument) => !rules.has(argument))
    .map((argument): Failure => {
      return { reason: "unknown-argument", argument, message: `${quoted(argument)} is not a known argument` };
    });
  for (const [argument, { required, test }] of rules) {
    const value = Object.hasOwn(values, argument) ? values[argument] : undefined;
    const message = value !== undefined ? test(value, argument) : required && `${quoted(argument)} is missing`;
    if (message) failures.push({ reason: "invalid-argument", argument, message });
  }
  return failures;
}
