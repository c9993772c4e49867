import { Conversation } from "../../conversation.js";
import type { CallEntry } from "../../transcript.js";
import type { CallRecord, LogRecord } from "./records.js";

/** The records of one guard, or of one proxy process. */
export class Run {
  readonly conversation = new Conversation("guard-log");
  readonly #calls = new Map<number, CallEntry>();
  #expected = 0;

  get hasCalls(): boolean {
    return this.#calls.size > 0;
  }

  read(record: LogRecord): void {
    const { conversation } = this;
    if (record.seq !== this.#expected) {
      conversation.warn("records of this run are missing or out of order, so its verdicts may differ from the guard's");
    }
    this.#expected = record.seq + 1;
    if (record.type === "start") {
      conversation.moveTo(record.cwd);
      if (record.actor || record.task) conversation.context = { actor: record.actor, task: record.task };
    } else if (record.type === "message") {
      conversation.say(record.voice, record.text);
    } else if (record.type === "pin") {
      conversation.note({ kind: "pin", tool: record.tool, digest: record.digest });
    } else if (record.type === "review") {
      conversation.note({ kind: "review", tool: record.tool, values: record.arguments, valid: true });
    } else if (record.type === "call") {
      this.#readCall(record);
    } else {
      const call = this.#calls.get(record.call);
      if (call) conversation.settle(call, { text: record.text, isError: record.is_error });
      else conversation.say("untrusted", record.text);
    }
  }

  /** A call that was let through is unknown until it has a result. */
  #readCall(record: CallRecord): void {
    const { malformed, digest, effects, targets, answer } = record;
    const { secret_matches: secretMatches, before_masking: beforeMasking } = record;
    const facts = Object.entries({ malformed, digest, effects, targets, answer, secretMatches, beforeMasking });
    const call = this.conversation.add({ tool: record.tool, input: record.arguments });
    call.recorded = Object.fromEntries(facts.filter(([, value]) => value !== undefined));
    if (!record.permitted) call.executed = false;
    this.#calls.set(record.call, call);
  }
}
