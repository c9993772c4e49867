// Claude Code's PreToolUse hook. A crash would let the call through, so every fault becomes an ask.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { type HookAnswer, type HookRequest, readRequest, writeAnswer } from "../../core/agents/claude-code/hook.js";
import { CLAUDE_CODE } from "../../core/agents/claude-code/profile.js";
import { Conversation, type Judged } from "../../core/conversation/conversation.js";
import { decisionOf } from "../../core/conversation/decision.js";
import { parseJsonKeepingDigits } from "../../core/json/parse.js";
import { describeMatch } from "../../core/permissions/describe.js";
import { matchEffects } from "../../core/permissions/match.js";
import type { Policy } from "../../core/policy/policy.js";
import { InputError, messageOf } from "../../core/text/error.js";
import { readText } from "../../node/files/read.js";
import { createHost, rootOf } from "../../node/host.js";
import { loadPolicy } from "../../node/policy/load.js";
import { historyOf } from "./history.js";

/** Reads one request from standard input, and returns what to print. */
export async function answerHook(args: string[]): Promise<string> {
  return writeAnswer(await answer(args).catch((error) => ({ decision: unjudged(messageOf(error)), warnings: [] })));
}

function unjudged(cause: string): HookAnswer["decision"] {
  return { outcome: "ask", reason: `could not judge this call: ${cause}` };
}

async function answer(args: string[]): Promise<HookAnswer> {
  const { values: options } = parseArgs({ args, options: { policy: { type: "string" }, allow: { type: "boolean" } } });
  if (options.policy === "-")
    throw new InputError("the policy cannot come from standard input, which holds the request");
  const request = readRequest(parseJsonKeepingDigits(readText("-"), { name: "stdin" }));
  if (!request) return { warnings: [] };

  const project = process.env.CLAUDE_PROJECT_DIR || request.cwd || process.cwd();
  const policy = loadPolicy(options.policy === undefined ? "software-project" : fromProject(options.policy, project));
  const where = { root: resolve(project, rootOf(policy)), cwd: request.cwd ?? project, scratch: request.scratch };
  const warnings: string[] = [];
  const onWarning = (warning: string): void => void warnings.push(warning);
  const conversation = new Conversation({ policy, agent: CLAUDE_CODE, host: createHost(policy, where), onWarning });

  let judged = conversation.judge(request);
  // The agent's earlier calls have had their own warnings.
  const ownWarnings = [...warnings];
  let fault: string | undefined;
  if (dependsOnHistory(judged, policy)) {
    const history = await historyOf(request);
    conversation.replay(history.entries, createHost(policy, { ...where, lexical: true }));
    judged = conversation.judge(request);
    fault = history.fault && conversation.secrets.mask(history.fault);
  }

  const { outcome, explanation } = decisionOf(judged, conversation.secrets);
  if (outcome !== "allow") {
    const reason = judged.action.malformed ? unjudged(explanation)?.reason : explanation;
    return { decision: { outcome, reason: [reason, fault].filter(Boolean).join("; ") }, warnings: ownWarnings };
  }
  if (fault && hasBudget(policy)) return { decision: unjudged(fault), warnings: ownWarnings };
  return { decision: options.allow ? allowedByRule(judged, policy, request) : undefined, warnings: ownWarnings };
}

function hasBudget({ budget }: Policy): boolean {
  return Number.isFinite(budget.steps) || Number.isFinite(budget.microDollars);
}

/** Reading the log takes longer than all the rest, and most calls get the same verdict whatever came before. */
function dependsOnHistory({ action: { rules } }: Judged, policy: Policy): boolean {
  return hasBudget(policy) || [rules?.authority, rules?.links, rules?.copied].some((names) => names?.length);
}

/** Printing allow skips the agent's own prompt, so it needs a rule that covers all that the call is known to do. */
function allowedByRule({ action }: Judged, policy: Policy, { tool }: HookRequest): HookAnswer["decision"] {
  if (!action.effects || !(action.rules?.effects || CLAUDE_CODE.tools.has(tool))) return undefined;
  const match = matchEffects(action.effects, policy.permissions);
  if (match.outcome !== "allow") return undefined;
  return { outcome: "allow", reason: describeMatch(match) };
}

/** The hook starts wherever the agent has moved to, and a file there must not stand in for the project's policy. */
function fromProject(policy: string, project: string): string {
  const isName = /^[\w-]+$/.test(policy);
  return !isName && existsSync(resolve(project, policy)) ? resolve(project, policy) : policy;
}
