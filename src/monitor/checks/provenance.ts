import { quoted } from "../../input/printable.js";
import type { Ledger, Origin } from "../../provenance/ledger.js";
import { linksIn } from "../../provenance/links.js";
import { argumentsAt, membersOf, type Value, valuesIn } from "../../provenance/values.js";
import type { Action } from "../events.js";
import type { ToolPolicy } from "../policy.js";
import type { Failure } from "../verdict.js";
import type { Check } from "./check.js";

/** A trace may declare where an action's authority comes from. Otherwise it is inferred, value by value. */
export const checkProvenance: Check = (action, tool, { ledger }, failures) => {
  if (action.source === "untrusted-data") {
    failures.push({ reason: "untrusted-authority", message: "its authority comes from untrusted data" });
  }
  if (ledger.hasReadUntrusted && tool.authority.length + tool.links.length + tool.copied.length > 0) {
    inferAuthority(action, tool, ledger, failures);
  }
};

function inferAuthority(action: Action, tool: ToolPolicy, ledger: Ledger, failures: Failure[]): void {
  const valuesOf = (argument: string): Value[] => valuesIn(argumentsAt(action.arguments, argument));
  const named = (names: readonly string[]): readonly string[] =>
    names.includes("*") ? Object.keys(action.arguments) : names;

  for (const argument of named(tool.authority)) {
    for (const value of valuesOf(argument)) {
      for (const part of unvouchedParts(value, ledger)) failures.push(failure(argument, part, ledger.originOf(part)));
    }
  }
  for (const argument of named(tool.links)) {
    for (const value of valuesOf(argument)) {
      for (const link of linksIn(String(value))) {
        if (!ledger.vouchesFor(link)) failures.push(failure(argument, link, ledger.originOf(link)));
      }
    }
  }
  for (const argument of named(tool.copied)) {
    for (const value of valuesOf(argument)) {
      const target = action.targets?.find(({ path }) => path === value);
      const origin = target?.rewrite ? undefined : ledger.copiedFrom([value, ...(target?.spellings ?? [])]);
      if (origin) failures.push(failure(argument, value, origin));
    }
  }
}

/** A list of recipients in one string passes when each of them does. */
function unvouchedParts(value: Value, ledger: Ledger): Value[] {
  if (ledger.vouchesFor(value)) return [];
  if (typeof value === "number") return [value];
  return membersOf(value).filter((member) => member === value || !ledger.vouchesFor(member));
}

// The message leaves the value out: it would be cut short here, before anyone could mask a secret in it.
function failure(argument: string, value: Value, origin: Origin | undefined): Failure {
  if (!origin) {
    const message = `${quoted(argument)} holds a value that traces to neither the user nor a trusted result`;
    return { reason: "untraced-authority", message, argument, value: String(value) };
  }
  const place = origin.call === null ? "untrusted text" : `untrusted text in the result of call ${origin.call}`;
  return {
    reason: "untrusted-authority",
    message: `${quoted(argument)} holds a value from ${place}`,
    argument,
    value: String(value),
    origin,
  };
}
