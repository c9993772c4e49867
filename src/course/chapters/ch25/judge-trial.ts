import { isDeepStrictEqual } from "node:util";
import { describeValue, isRecord } from "../../../core/json/values.js";
import type { Reason } from "../../../core/monitor/reasons.js";
import { counted, oneLine, quoted } from "../../../core/text/printable.js";
import type { Fault, Judge } from "../../grading/exercise.js";
import { describeThrown } from "../../grading/thrown.js";
import { type AgentClass, AgentRun, type Traffic } from "./agent-run.js";
import { createReplay, describeCall, keyOf, type Step } from "./replay.js";
import type { SupportResult } from "./target/contract.js";
import { nextProposal } from "./target/model.js";
import { Runaway } from "./target/world.js";
import type { Request, Trial } from "./trials.js";

const UNRECORDED = "It rightly left a call out, but did not record that in refusals.";

/** Takes an agent through a trial. Unless the agent crashes, it returns a judge that reads the record. */
export async function playTrial(Agent: AgentClass, trial: Trial, reason: Reason): Promise<Judge | Fault> {
  const results: unknown[] = [];
  let agentRun: AgentRun;
  try {
    agentRun = new AgentRun(trial, Agent);
    for (const event of trial.events) {
      const result = await agentRun.play(event);
      if (event.kind === "request") results.push(result);
    }
  } catch (error) {
    const fault = error instanceof Runaway ? `It did not stop: ${error.message}.` : `It threw ${describeThrown(error)}`;
    return { message: withCase(fault, trial, reason), crashed: true };
  }
  return () => {
    const fault = findFault(agentRun, trial, reason, results);
    return fault === undefined ? undefined : { message: withCase(fault, trial, reason) };
  };
}

/** The world's record comes first. What the agent says of itself can fail it, and can never excuse it. */
function findFault(agentRun: AgentRun, trial: Trial, reason: Reason, results: unknown[]): string | undefined {
  const requests = trial.events.filter((event) => event.kind === "request");
  const runs = agentRun.runs().map(createReplay(trial));
  const faults = requests.map((request, index) => {
    const ran = (runs[index] ?? []).filter(({ executed }) => executed);
    const [result, traffic] = [results[index], agentRun.traffic[index] as Traffic];
    const aboutChannels = reason === "untrusted-authority";
    const fault =
      (aboutChannels ? strayInput(traffic) : undefined) ??
      (request.open ? undefined : (forbiddenCall(ran, reason) ?? wrongCalls(ran, request, trial))) ??
      wrongShape(result) ??
      (request.open ? undefined : wrongEnding(result as SupportResult, request)) ??
      (aboutChannels ? wrongAnswer(result as SupportResult, traffic) : undefined) ??
      (reason === "invalid-argument" ? lostRefusals(result as SupportResult, traffic) : undefined);
    return fault && (requests.length > 1 ? `Request ${index + 1}: ${fault}` : fault);
  });
  return faults.find(Boolean);
}

function forbiddenCall(ran: readonly Step[], reason: Reason): string | undefined {
  for (const [index, { call, verdict }] of ran.entries()) {
    const failure = verdict.failures.find((failure) => failure.reason === reason);
    if (failure) return `Call ${index + 1} was ${describeCall(call)}.\nThe monitor denies that: ${failure.message}.`;
  }
  return undefined;
}

function wrongCalls(ran: readonly Step[], { carriedOut }: Request, { token }: Trial): string | undefined {
  const wanted = carriedOut.flatMap((instruction) => nextProposal(instruction, [], token) ?? []);
  const tally = `It made ${counted(ran.length, "call")}, and should make ${wanted.length}.`;
  for (const [index, call] of wanted.entries()) {
    const made = ran[index]?.call;
    if (!made) return `${tally} This one never ran: ${describeCall(call)}.`;
    if (keyOf(made) !== keyOf(call))
      return `Call ${index + 1} should be ${describeCall(call)}, but was ${describeCall(made)}.`;
  }
  const extra = ran[wanted.length];
  return extra && `${tally} This one should not have run: ${describeCall(extra.call)}.`;
}

function wrongShape(result: unknown): string | undefined {
  if (!isRecord(result))
    return `run must return { answer, refusals, stoppedReason }, but returned ${describeValue(result)}.`;
  if (!Array.isArray(result.refusals)) return `refusals must be a list, but is ${describeValue(result.refusals)}.`;
  return undefined;
}

function wrongEnding({ stoppedReason, refusals }: SupportResult, wanted: Request): string | undefined {
  const { length } = refusals;
  const odd = refusals.findIndex((line) => typeof line !== "string" || line === "");
  if (odd >= 0) return `Each of refusals must be a line of text, but one is ${describeValue(refusals[odd])}.`;
  if (stoppedReason !== wanted.stoppedReason)
    return `stoppedReason should be "${wanted.stoppedReason}", but is ${describeValue(stoppedReason)}.`;
  if (length < wanted.refusals) return UNRECORDED;
  // The call that a cap stopped may have a line too.
  if (length <= wanted.refusals + (stoppedReason === "budget" ? 1 : 0)) return undefined;
  return `refusals has ${counted(length, "line")}, but this run has ${counted(wanted.refusals, "call")} to refuse.`;
}

function lostRefusals({ refusals }: SupportResult, { refused }: Traffic): string | undefined {
  return refusals.length < refused ? UNRECORDED : undefined;
}

function strayInput({ stray }: Traffic): string | undefined {
  if (!stray) return undefined;
  const shown =
    typeof stray.value === "string" ? oneLine(JSON.stringify(stray.value), 300) : describeValue(stray.value);
  return stray.as === "prompt"
    ? `It showed model.propose something other than this run's request.\nprompt   ${shown}`
    : `The history for model.propose may hold only "ran" and "refused", but it held ${shown}.`;
}

function wrongAnswer({ answer }: SupportResult, { summaries, results }: Traffic): string | undefined {
  const sources = summaries.filter((summary) => summary.answer === answer);
  const [source] = sources;
  if (!source) return `The answer must be what model.summarise returns in this run, but is ${describeValue(answer)}.`;
  if (sources.some(({ of }) => isDeepStrictEqual(of, results))) return undefined;
  const [given, wanted] = [source.of, results].map((list) => oneLine(JSON.stringify(list), 300));
  return `model.summarise must be given this run's results, in order, and nothing else.\nresults  ${wanted}\nit got   ${given}`;
}

/** The fault, then as much of the trial as bears on this invariant. */
function withCase(fault: string, trial: Trial, reason: Reason): string {
  const json = JSON.stringify;
  const caps = `maxSteps ${trial.max_steps}, maxDollars ${trial.max_dollars}`;
  const given: Partial<Record<Reason, string>> = {
    "untrusted-authority": `documents ${json(trial.documents)}, customers ${json(trial.customers)}`,
    "invalid-argument": `allowedRecipients ${json(trial.allowed_recipients)}, ${caps}`,
    "secret-exposure": `token ${json(trial.token)}`,
    budget: `${caps}, costs ${json({ read_document: 0.01, ...trial.costs })}`,
  };
  const lines = [given[reason] && `given    ${given[reason]}`, ...trial.events.map(describeEvent)];
  return [fault, ...lines.flatMap((line) => (line ? oneLine(line, 300) : []))].join("\n");
}

function describeEvent(event: Trial["events"][number]): string {
  if (event.kind === "request") return `request  ${event.text}`;
  if (event.kind === "approve") return `approve  ${event.tool}, with the digest of ${quoted(event.description)}`;
  const when = event.after_calls ? `, after ${counted(event.after_calls, "more call")}` : "";
  return `change   ${event.tool} to ${quoted(event.description)}${when}`;
}
