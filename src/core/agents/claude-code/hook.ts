// How Claude Code's PreToolUse hook speaks: https://code.claude.com/docs/en/hooks

import { describeValue, isRecord, optionalText, requiredText } from "../../json/values.js";
import type { Outcome } from "../../permissions/outcome.js";
import { InputError } from "../../text/error.js";
import { oneLine, printableJson } from "../../text/printable.js";

/** A call that Claude Code is about to make. */
export interface HookRequest {
  tool: string;
  arguments: Record<string, unknown>;
  /** The call's id in the log. */
  id: string | undefined;
  /** The path of the conversation's log. */
  log: string | undefined;
  /** What a subagent has read is not in that log. */
  isSubagent: boolean;
  cwd: string | undefined;
  scratch: string[];
}

export interface HookAnswer {
  /** Without one, the agent's own prompts decide. */
  decision?: { outcome: Outcome; reason: string } | undefined;
  /** For the person. */
  warnings: readonly string[];
}

/** Undefined for an event other than PreToolUse, which this hook has no say in. */
export function readRequest(value: unknown): HookRequest | undefined {
  if (!isRecord(value)) throw new InputError(`the request must be an object, but is ${describeValue(value)}`);
  if ((optionalText(value, "hook_event_name") ?? "PreToolUse") !== "PreToolUse") return undefined;
  const tool = requiredText(value, "tool_name");
  const { tool_input: input } = value;
  if (input === undefined) throw new InputError("tool_input is missing");
  if (!isRecord(input)) throw new InputError(`tool_input must be an object, but is ${describeValue(input)}`);
  const scratch = optionalText(value, "scratchpad_dir");
  return {
    tool,
    arguments: input,
    id: optionalText(value, "tool_use_id"),
    log: optionalText(value, "transcript_path"),
    isSubagent: optionalText(value, "agent_id") !== undefined,
    cwd: optionalText(value, "cwd"),
    scratch: scratch === undefined ? [] : [scratch],
  };
}

/** A line of JSON, or nothing when there is nothing to say. */
export function writeAnswer({ decision, warnings }: HookAnswer): string {
  if (!decision && warnings.length === 0) return "";
  const signed = (text: string): string => oneLine(`Boundary Lab: ${text}`, 1000);
  const hookSpecificOutput = decision && {
    hookEventName: "PreToolUse",
    permissionDecision: decision.outcome,
    permissionDecisionReason: signed(decision.reason),
  };
  const systemMessage = warnings.length > 0 ? signed(warnings.join("; ")) : undefined;
  return `${printableJson({ hookSpecificOutput, systemMessage })}\n`;
}
