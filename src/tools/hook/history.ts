import type { HookRequest } from "../../core/agents/claude-code/hook.js";
import type { Entry } from "../../core/transcripts/transcript.js";

/** What came before a call. */
export interface History {
  entries: Entry[];
  /** Why that may not be all. */
  fault?: string | undefined;
}

/** Stands for whatever the agent may have read that the log does not show. From then on, values have to be traced. */
const UNSEEN: Entry = { kind: "message", voice: "untrusted", text: "" };

/** Reads the agent's own log, up to the call that it asks about. A log that cannot be read never makes a call safer. */
export async function historyOf({ log, id, isSubagent }: HookRequest): Promise<History> {
  if (log === undefined) return { entries: isSubagent ? [UNSEEN] : [] };
  const { readTranscriptFile } = await import("../../node/transcripts/read.js");
  const conversations: Entry[][] = [];
  let fault: string | undefined;
  for await (const each of readTranscriptFile(log)) {
    if ("error" in each) fault = `the conversation's log cannot be read (${each.error})`;
    else conversations.push(each.entries);
  }
  const isThisCall = (entry: Entry): boolean => entry.kind === "call" && id !== undefined && entry.id === id;
  const all = conversations.findLast((entries) => entries.some(isThisCall)) ?? conversations.at(-1) ?? [];
  const position = all.findLastIndex(isThisCall);
  const entries = position < 0 ? all : all.slice(0, position);
  // The log is written a moment after the fact, so it may not yet have a result that the model has seen.
  const isBehind = position < 0 && entries.some((entry) => entry.kind === "call" && entry.executed === null);
  return { entries: fault || isSubagent || isBehind ? [...entries, UNSEEN] : entries, fault };
}
