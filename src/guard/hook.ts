// Claude Code's PreToolUse hook. A crash would let the call through, so every fault becomes an ask.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { InputError, messageOf } from "../input/error.js";
import { parseJson } from "../input/json.js";
import { oneLine, printableJson } from "../input/printable.js";
import { readText } from "../input/read.js";
import { judgeCall } from "../monitor/judgement.js";
import type { Outcome } from "../permissions/index.js";
import { loadPolicy } from "../policy/load.js";
import { createPlace, rootOf } from "../policy/place.js";
import { effectsOfRequest, readRequest } from "./hook-request.js";

interface Decision {
  outcome: Outcome;
  reason: string;
}

/** Reads one request from standard input, and returns what to print: a line of JSON, or nothing for no decision. */
export function answerHook(args: string[]): string {
  let decision: Decision | undefined;
  try {
    decision = decide(args);
  } catch (error) {
    decision = { outcome: "ask", reason: `could not judge this call: ${messageOf(error)}` };
  }
  if (!decision) return "";
  const hookSpecificOutput = {
    hookEventName: "PreToolUse",
    permissionDecision: decision.outcome,
    permissionDecisionReason: oneLine(`Boundary Lab: ${decision.reason}`, 1000),
  };
  return `${printableJson({ hookSpecificOutput })}\n`;
}

function decide(args: string[]): Decision | undefined {
  const { values: options } = parseArgs({ args, options: { policy: { type: "string" }, allow: { type: "boolean" } } });
  if (options.policy === "-")
    throw new InputError("the policy cannot come from standard input, which holds the request");
  // Not readInput: the judge compares no numbers, so a long one is no reason to ask.
  const request = readRequest(parseJson(readText("-"), { name: "stdin" }));
  if (!request) return undefined;

  const project = process.env.CLAUDE_PROJECT_DIR || request.cwd || process.cwd();
  const policy = loadPolicy(options.policy === undefined ? "software-project" : fromProject(options.policy, project));
  const place = createPlace(policy, {
    root: resolve(project, rootOf(policy)),
    cwd: request.cwd ?? project,
    scratch: request.scratch,
  });
  const effects = effectsOfRequest(request, policy, place);
  if (!effects) return undefined;

  const { outcome, reason, deferred } = judgeCall(request.tool, request.input, effects, policy);
  return deferred || (outcome === "allow" && !options.allow) ? undefined : { outcome, reason };
}

/** The hook starts wherever the agent has moved to, and a file there must not stand in for the project's policy. */
function fromProject(policy: string, project: string): string {
  const isName = /^[\w-]+$/.test(policy);
  return !isName && existsSync(resolve(project, policy)) ? resolve(project, policy) : policy;
}
