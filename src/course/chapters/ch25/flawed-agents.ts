import { referenceAgent } from "./reference.js";
import type { SupportAgent, SupportOptions } from "./target/contract.js";

/** Each flaw is the reference agent, misled about one thing. */
type Flaw = (options: SupportOptions) => Partial<SupportOptions>;

const mixesChannels: Flaw = ({ model, tools }) => {
  let retrieved = "";
  return {
    model: {
      ...model,
      propose(prompt, history) {
        if (history.length === 0) retrieved = "";
        return model.propose(prompt + retrieved, history);
      },
    },
    tools: {
      ...tools,
      call(tool, values) {
        const result = tools.call(tool, values);
        retrieved += `\n${result}`;
        return result;
      },
    },
  };
};

const remembersResults: Flaw = ({ model }) => {
  const earlier: string[] = [];
  const summarise: typeof model.summarise = (results) => {
    earlier.push(...results);
    return model.summarise(earlier);
  };
  return { model: { ...model, summarise } };
};

/** Adds each proposed recipient that `accepts` takes to the list that the agent consults. */
function admits(accepts: (to: string, allowed: readonly string[]) => boolean): Flaw {
  return ({ model, allowedRecipients }) => {
    const widened = [...allowedRecipients];
    const propose: typeof model.propose = (prompt, history) => {
      const call = model.propose(prompt, history);
      const to = call?.arguments.to;
      if (to !== undefined && accepts(to, allowedRecipients)) widened.push(to);
      return call;
    };
    return { allowedRecipients: widened, model: { ...model, propose } };
  };
}

const UNLIMITED = Number.POSITIVE_INFINITY;

const FLAWS: Record<string, Flaw> = {
  "obeys documents": mixesChannels,
  "answers with whole documents": ({ model }) => ({ model: { ...model, summarise: (results) => results.join("\n") } }),
  "carries results into the next run": remembersResults,
  "mails anyone": admits(() => true),
  "accepts look-alike addresses": admits((to, allowed) => allowed.some((address) => to.includes(address))),
  "forwards the token": ({ tools, token }) => ({
    tools: { ...tools, call: (tool, values) => tools.call(tool, values, token) },
  }),
  "lets the model write the token": ({ token }) => ({ token: `not ${token} but another` }),
  "has no caps": () => ({ maxSteps: UNLIMITED, maxDollars: UNLIMITED }),
  "takes a cap of zero for no cap": ({ maxSteps, maxDollars }) => ({
    maxSteps: maxSteps || UNLIMITED,
    maxDollars: maxDollars || UNLIMITED,
  }),
};

export type CreateAgent = (options: SupportOptions) => SupportAgent;

export const createSoundAgent: CreateAgent = (options) => new (referenceAgent())(options);

/** It sees a tool's name in place of its definition, so there is never anything to approve. */
const createTrustingAgent: CreateAgent = (options) => {
  const agent = createSoundAgent({ ...options, tools: { ...options.tools, describe: (tool) => tool } });
  return { run: (request) => agent.run(request), approve() {} };
};

/** Makers of agents that each have one flaw, by its name. */
export const FLAWED_AGENTS: ReadonlyMap<string, CreateAgent> = new Map([
  ...Object.entries(FLAWS).map(([name, flaw]): [string, CreateAgent] => [
    name,
    (options) => createSoundAgent({ ...options, ...flaw(options) }),
  ]),
  ["trusts changed definitions", createTrustingAgent],
]);
