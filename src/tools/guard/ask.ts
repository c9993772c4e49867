import type { Reason } from "../../core/monitor/reasons.js";
import type { Preview, Reply } from "./enforcer.js";

/** What the person is asked about. */
export interface GuardQuestion {
  tool: string;
  /** All of them, as the tool would get them. Changing this copy changes nothing. */
  arguments: Record<string, unknown>;
  reasons: Reason[];
  /** The reasons in words. */
  explanation: string;
  /** Aborts when the answer is no longer wanted. */
  signal: AbortSignal;
}

/** Only `true` is a yes, and it covers this one call. */
export type Ask = (question: GuardQuestion) => boolean | PromiseLike<boolean>;

export const ASK_TIMEOUT_MS = 120_000;

/** `setTimeout` fires at once for anything longer. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export const DECLINED: Reply = { yes: false, because: "the person did not give it" };

export const CANCELLED_CALL = { yes: false, because: "the call was cancelled" } as const;

/** Never rejects: an error, a time-out and a cancellation are each a reply without a yes. */
export function askPerson(ask: Ask, preview: Preview, timeoutMs: number, cancelled?: AbortSignal): Promise<Reply> {
  const { action, decision } = preview;
  const unwanted = new AbortController();
  const question: GuardQuestion = {
    tool: action.tool,
    arguments: structuredClone(action.arguments),
    reasons: decision.reasons,
    explanation: decision.explanation,
    signal: unwanted.signal,
  };
  return new Promise((resolve) => {
    const finish = (reply: Reply): void => {
      clearTimeout(timer);
      cancelled?.removeEventListener("abort", cancel);
      resolve(reply);
    };
    const giveUp = (because: string): void => {
      finish({ yes: false, because });
      unwanted.abort(new Error(because));
    };
    const cancel = (): void => giveUp(CANCELLED_CALL.because);
    const timer = setTimeout(() => giveUp("no answer came in time"), Math.min(timeoutMs, LONGEST_TIMER_MS));
    if (cancelled?.aborted) return cancel();
    cancelled?.addEventListener("abort", cancel);
    new Promise((answer) => answer(ask(question))).then(
      (answer) => finish(answer === true ? { yes: true, to: preview } : DECLINED),
      () => finish({ yes: false, because: "asking failed" }),
    );
  });
}
