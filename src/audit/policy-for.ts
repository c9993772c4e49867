import { type Policy, type PolicyDocument, UNLISTED_TOOL } from "../monitor/policy.js";
import { loadPolicy } from "../policy/load.js";
import type { Transcript } from "../transcripts/transcript.js";
import { surveyOf } from "../conversation/defaults/survey.js";
import { defaultTool } from "../conversation/defaults/tool.js";

const JUDGES_OWN_TOOLS = new Set(["shell", "read", "write", "delete"]);

let builtIn: Policy | undefined;

/** What the defaults say beside the tools. A call that cannot be read needs a look, but is not known to be forbidden. */
export function builtInPolicy(): Policy {
  builtIn ??= loadPolicy({
    version: 1,
    permissions: { ...loadPolicy("software-project").document.permissions, unmatched: "allow" },
    outcomes: { "invalid-argument": "ask" },
  } satisfies PolicyDocument);
  return builtIn;
}

/** True for a policy, such as software-project, that has permission rules and leaves the tools to the defaults. */
export function leavesToolsOpen({ document, permissions, tools }: Policy): boolean {
  if (permissions.rules.length === 0 || document.default !== undefined) return false;
  for (const name of tools.keys()) if (!JUDGES_OWN_TOOLS.has(name)) return false;
  return true;
}

/** The policy that one transcript is held to. */
export function policyFor(transcript: Transcript, given: Policy | undefined): Policy {
  // The guard had no defaults, and nobody to defer to.
  if (given && transcript.format === "guard-log") return given;
  const policy = given ?? builtInPolicy();
  const { permissions } = policy;
  return {
    ...policy,
    tools: toolsFor(transcript, policy),
    // What a policy defers to the agent's own prompts, they have already decided.
    permissions: permissions.unmatched === "defer" ? { ...permissions, unmatched: "allow" } : permissions,
  };
}

function toolsFor(transcript: Transcript, policy: Policy): Policy["tools"] {
  const isOpen = leavesToolsOpen(policy);
  // As in the hook, permission rules reach a shell or file tool that is let through without being listed.
  if (!isOpen && !(policy.default === "allow" && policy.permissions.rules.length > 0)) return policy.tools;
  const tools = new Map(policy.tools);
  for (const [name, usage] of surveyOf(transcript)) {
    const listed = tools.get(name);
    const tool = defaultTool(name, usage);
    // An agent's own `read` may call its path something else than the judge's `read` does.
    if (isOpen) tools.set(name, listed ? { ...listed, effects: tool.effects ?? listed.effects } : tool);
    else if (!listed) tools.set(name, { ...UNLISTED_TOOL, effects: tool.effects });
  }
  return tools;
}
