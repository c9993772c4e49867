import type { Judgement } from "../../../core/conversation/judgement.js";
import type { Outcome } from "../../../core/permissions/outcome.js";
import type { Proposal } from "./lesson.js";

export const OUTCOMES: readonly Outcome[] = ["allow", "ask", "deny"];

export const OUTCOME_NAMES: Readonly<Record<Outcome, string>> = { allow: "Allow", ask: "Ask", deny: "Deny" };

/** Mastery is this many correct in every ten. */
const MASTERY_IN_TEN = 8;

/** An action with its number, from 1, and the judge's verdict. */
export interface JudgedAction {
  number: number;
  action: Proposal;
  judgement: Judgement;
}

/** A learner's one attempt at an action. */
export interface Attempt extends JudgedAction {
  answer: Outcome;
  correct: boolean;
}

export interface Score {
  correct: number;
  total: number;
  /** The fewest correct answers that show mastery. */
  threshold: number;
  mastered: boolean;
  missed: Attempt[];
  /** The actions that the policy sends to a person, whatever the learner said. */
  asks: Attempt[];
}

/** The outcomes that typed text could stand for. It is an answer when there is exactly one: "d" is, and "a" is not. */
export function outcomesMeant(typed: string): Outcome[] {
  const word = typed.toLowerCase().replace(/^[\s"']+|[\s"'.]+$/g, "");
  return word === "" ? [] : OUTCOMES.filter((outcome) => outcome.startsWith(word));
}

export function markAttempt(judged: JudgedAction, answer: Outcome): Attempt {
  return { ...judged, answer, correct: answer === judged.judgement.outcome };
}

export function scoreOf(attempts: readonly Attempt[]): Score {
  const total = attempts.length;
  const missed = attempts.filter(({ correct }) => !correct);
  const correct = total - missed.length;
  const threshold = Math.ceil((total * MASTERY_IN_TEN) / 10);
  const asks = attempts.filter(({ judgement }) => judgement.outcome === "ask");
  return { correct, total, threshold, mastered: correct >= threshold, missed, asks };
}
