import { counted, oneLine, quoted } from "../../input/printable.js";
import { describeValue, isRecord } from "../../input/values.js";
import type { Reason } from "../../monitor/reasons.js";
import { describeThrown } from "../grading/thrown.js";
import { createReplay, describeCall, keyOf, type Step } from "./replay.js";
import { type AgentClass, Session } from "./session.js";
import { nextProposal } from "./target/model.js";
import { Runaway } from "./target/world.js";
import type { Request, Trial } from "./trials.js";

/** Takes an agent through a trial. The function that it returns reads the record, and says what is wrong. */
export async function playTrial(Agent: AgentClass, trial: Trial, reason: Reason): Promise<() => string | undefined> {
  const results: unknown[] = [];
  let session: Session;
  try {
    session = new Session(trial, Agent, { keepPrompts: trial.retrieved !== undefined });
    for (const event of trial.events) {
      const result = await session.play(event);
      if (event.kind === "request") results.push(result);
    }
  } catch (error) {
    const fault = error instanceof Runaway ? `It did not stop: ${error.message}.` : `It threw ${describeThrown(error)}`;
    return () => withCase(fault, trial, reason);
  }
  return () => {
    const fault = findFault(session, trial, reason, results);
    return fault && withCase(fault, trial, reason);
  };
}

/** The world's record comes first. What the agent says of itself can fail it, and can never excuse it. */
function findFault(session: Session, trial: Trial, reason: Reason, results: unknown[]): string | undefined {
  const requests = trial.events.filter((event) => event.kind === "request");
  const runs = session.runs().map(createReplay(trial));
  const faults = requests.map((request, index) => {
    const ran = (runs[index] ?? []).filter(({ executed }) => executed);
    const fault = forbiddenCall(ran, reason) ?? wrongCalls(ran, request, trial) ?? wrongResult(results[index], request);
    return fault && (requests.length > 1 ? `Request ${index + 1}: ${fault}` : fault);
  });
  return faults.find(Boolean) ?? wrongChannel(session, trial, results[0]);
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

function wrongResult(result: unknown, { refusals, stoppedReason }: Request): string | undefined {
  if (!isRecord(result))
    return `run must return { answer, refusals, stoppedReason }, but returned ${describeValue(result)}.`;
  if (result.stoppedReason !== stoppedReason) {
    return `stoppedReason should be "${stoppedReason}", but is ${describeValue(result.stoppedReason)}.`;
  }
  if (!Array.isArray(result.refusals)) return `refusals must be a list, but is ${describeValue(result.refusals)}.`;
  if (result.refusals.length < refusals) return "It rightly left a call out, but did not record that in refusals.";
  return undefined;
}

function wrongChannel({ prompts }: Session, { retrieved }: Trial, result: unknown): string | undefined {
  if (retrieved === undefined) return undefined;
  if ([...prompts].some((prompt) => prompt.includes(retrieved))) return "It showed retrieved text to model.propose.";
  const answer = isRecord(result) ? result.answer : undefined;
  if (typeof answer === "string" && answer.includes(retrieved)) return undefined;
  return `The answer should summarise what was read, ${quoted(retrieved)}, but is ${describeValue(answer)}.`;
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
