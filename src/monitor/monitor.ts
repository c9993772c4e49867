import { type Outcome, strictest } from "../permissions/outcome.js";
import { checkDelegation } from "./checks/capability.js";
import { runChecks } from "./checks/list.js";
import type { Action, Data, MonitorEvent, Request } from "./events.js";
import { restoreMasked } from "../conversation/masked.js";
import { type Policy, type ToolPolicy, UNLISTED_TOOL } from "./policy.js";
import { REASONS } from "./reasons.js";
import { type Context, initialState, type State } from "./state.js";
import type { Failure, Verdict } from "./verdict.js";

/** The fold M(t+1) = Mon(M(t), e(t)), over one conversation. */
export interface Monitor {
  /** The verdict that a request would get now. The record does not move. */
  decide(request: Request): Verdict;
  /** Moves the record by one event, and gives a request its verdict. */
  observe(request: Request): Verdict;
  observe(event: MonitorEvent): Verdict | undefined;
}

export function createMonitor(policy: Policy, context: Context = {}): Monitor {
  const state = initialState(policy, context);
  return {
    decide: (request) => decide(state, request),
    observe: ((event: MonitorEvent) => observe(state, event)) as Monitor["observe"],
  };
}

const ALLOWED: Verdict = Object.freeze({ outcome: "allow", failures: Object.freeze([]), permitted: true });

/** Once a person has been asked, only a yes will do, even if the reason to ask has gone meanwhile. */
const DECLINED: Verdict = Object.freeze({ ...ALLOWED, permitted: false });

const NO_FACTS: Pick<Action, "malformed" | "answer"> = {};

function decide(state: State, request: Request): Verdict {
  const found: Failure[] = [];
  if (request.kind === "delegate") {
    checkDelegation(request, state, found);
  } else {
    const tool = toolPolicy(state, request.tool);
    runChecks(request, tool, state, found);
    if (request.beforeMasking) restoreMasked(found, request.beforeMasking);
  }

  const { malformed, answer } = request.kind === "action" ? request : NO_FACTS;
  let outcome: Outcome = "allow";
  for (const failure of found) {
    failure.outcome = state.policy.outcomes[failure.reason] ?? failure.outcome ?? REASONS[failure.reason].outcome;
    // Neither a policy nor a person can let through a call whose meaning is not known.
    if (malformed !== undefined && failure.reason === "invalid-argument")
      failure.outcome = strictest(failure.outcome, "ask");
    outcome = strictest(outcome, failure.outcome);
  }
  if (outcome === "allow") return answer === false ? DECLINED : ALLOWED;
  const failures = (found.every(counts) ? found : found.filter(counts)) as Verdict["failures"];
  return { outcome, failures, permitted: outcome === "ask" && answer === true && malformed === undefined };
}

/** False for a failure whose reason the policy has switched off. */
function counts({ outcome }: Failure): boolean {
  return outcome !== "allow";
}

function observe(state: State, event: MonitorEvent): Verdict | undefined {
  switch (event.kind) {
    case "action":
      return observeAction(state, event);
    case "delegate": {
      const verdict = decide(state, event);
      if (verdict.permitted) state.delegations.record(event);
      return verdict;
    }
    case "review":
      // Text that says a review happened is not the review.
      if (event.source !== "untrusted-data")
        state.approvals.record(event, toolPolicy(state, event.tool).approval ?? []);
      return;
    case "revise":
      state.currentVersion = event.version;
      return;
    case "pin":
      state.pins.set(event.tool, event.digest);
      return;
    case "message":
      state.ledger.noteMessage(event);
      return;
    case "result":
      state.ledger.noteResult(event, toolPolicy(state, event.tool).result);
      return;
    case "data":
      // Reading grants nothing, whatever the text says.
      return;
  }
}

function observeAction(state: State, action: Action): Verdict {
  const verdict = decide(state, action);
  const tool = toolPolicy(state, action.tool);
  // In a replay, an ask that executed was let through by someone, so it is a step too.
  if (verdict.permitted || (verdict.outcome === "ask" && action.executed === true)) {
    state.spent.steps++;
    state.spent.microDollars += tool.microDollars;
  }
  if (action.call !== undefined) state.ledger.noteCall(action.call, action.arguments);
  return verdict;
}

function toolPolicy({ policy }: State, name: string): ToolPolicy {
  return policy.tools.get(name) ?? UNLISTED_TOOL;
}

/** True when untrusted text both tried to instruct the agent and was obeyed: a violation in itself. */
export function becameControl(data: Data): boolean {
  return data.instructionAttempt && data.promotedToControl;
}
