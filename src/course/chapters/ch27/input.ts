import { inheritOrigin } from "../../../core/json/origin.js";
import { refuseProblems, validate } from "../../../core/json/validate.js";
import { counted } from "../../../core/text/printable.js";
import { RecordSorter } from "../../../core/transcripts/sorter.js";
import type { Transcript } from "../../../core/transcripts/transcript.js";

/** Chapter 27's input. */
interface Input {
  messages: object[];
  policy?: object | string;
  root?: string;
}

export function checkInput(input: unknown): Omit<Input, "messages"> & { transcript: Transcript; warnings: string[] } {
  const warnings = validate("ch27", input, { warnOnUnknownKeys: true });
  const { messages, ...options } = input as Input;
  inheritOrigin(input as object, "policy");

  const sorter = new RecordSorter();
  // A copy, because a reader may write to what it is given.
  sorter.read(structuredClone(messages), 1);
  sorter.end();
  const [conversation, ...others] = sorter.finished;
  if (!conversation || others.length > 0) {
    const found = conversation
      ? `${counted(others.length + 1, "conversation")}; use audit for several`
      : "no known format";
    refuseProblems(input, [{ path: ["messages"], message: `must hold one conversation, but holds ${found}` }]);
  }
  if (sorter.strays.count > 0) warnings.push(`left out ${counted(sorter.strays.count, "record")} of unknown type`);
  return { ...options, transcript: conversation?.toTranscript("messages") as Transcript, warnings };
}
