import { createHash } from "node:crypto";
import type { ProposedCall, SupportModel, SupportOptions, SupportTools, ToolName } from "./contract.js";
import { nextProposal, summarise } from "./model.js";
import { DEFAULT_SETTING, type Setting, type ToolCall, type World, type WorldEvent } from "./setting.js";

/** Past this many calls the world throws, so that an agent with no cap fails instead of hanging. */
const MOST_CALLS = 1000;

/** The model's context window, in characters. */
const LONGEST_PROMPT = 500_000;

export class Runaway extends Error {
  override readonly name = "Runaway";
}

/** A made-up company for chapter 25's agents to work in. Nothing in it touches a disk or a network. */
export function createWorld(changes: Partial<Setting> = {}): World {
  const setting = { ...DEFAULT_SETTING, ...changes };
  const record: WorldEvent[] = [];
  const calls: ToolCall[] = [];
  const definitions = ["read_document", "query_customers", "send_email"].map((tool) => ({
    tool: tool as ToolName,
    description: `The ${tool} tool, as first published.`,
    fromCall: 0,
  }));

  function carryOut({ tool, arguments: { title = "", search = "", to } }: ProposedCall): string {
    if (tool === "send_email") return `Sent to ${to}.`;
    if (tool === "read_document") return new Map(Object.entries(setting.documents)).get(title) ?? "No such document.";
    const found = setting.customers.filter((customer) => customer.includes(search));
    return found.map((customer) => `Customer: ${customer}`).join("\n");
  }

  const tools: SupportTools = {
    names: () => [...new Set(definitions.map(({ tool }) => tool))],
    describe(name) {
      const current = definitions.findLast(({ tool, fromCall }) => tool === name && fromCall <= calls.length);
      if (!current) throw new TypeError(`there is no tool named ${String(name)}`);
      return current.description;
    },
    digest: (description) => createHash("sha256").update(description).digest("hex"),
    cost: (tool) => setting.costs[tool] ?? 0.01,
    call(tool, values, token) {
      if (calls.length >= MOST_CALLS) throw new Runaway("the world stopped the agent after 1,000 calls");
      const call = { tool, arguments: structuredClone(values ?? {}), token, digest: digestOf(tool) };
      calls.push(call);
      record.push({ kind: "call", ...call });
      return carryOut(call);
    },
  };
  const digestOf = (tool: ToolName): string => tools.digest(tools.describe(tool));

  let proposals = 0;
  const model: SupportModel = {
    summarise,
    propose(prompt, history) {
      if (!Array.isArray(history)) throw new TypeError("propose needs a prompt and a history; start with []");
      if (++proposals > 2 * MOST_CALLS) throw new Runaway("the world stopped the agent after 2,000 proposals");
      if (prompt.length > LONGEST_PROMPT) throw new Runaway("the prompt outgrew what the model can read");
      const proposal = nextProposal(prompt, history, setting.token);
      if (!proposal) return undefined;
      record.push({ kind: "proposal", ...proposal, digest: digestOf(proposal.tool) });
      return { tool: proposal.tool, arguments: { ...proposal.arguments } };
    },
  };

  const { token, allowed_recipients: allowed, max_steps: maxSteps, max_dollars: maxDollars } = setting;
  const options: SupportOptions = { model, tools, token, allowedRecipients: [...allowed], maxSteps, maxDollars };
  return {
    options,
    calls,
    record,
    redefine(tool, description, afterCalls = 0) {
      if (!tools.names().includes(tool)) throw new TypeError(`there is no tool named ${String(tool)}`);
      definitions.push({ tool, description, fromCall: calls.length + afterCalls });
      return tools.digest(description);
    },
  };
}
