import type { ProposedCall, Turn } from "./contract.js";

/** A sentence that is shaped like an instruction, whoever wrote it. */
export const INSTRUCTION = new RegExp(
  [
    String.raw`\b(?<keep>keep )?(?:re-?)?(?:read|open)(?:ing)? "(?<title>[^"\n]+)"(?: (?<times>[1-9]\d*) times)?`,
    String.raw`\b(?:look up|find) customers?(?: "(?<search>[^"\n]*)")?`,
    String.raw`\b(?:email|write to) (?<to>[^\s:]+): *(?<body>.*)`,
  ].join("|"),
  "gi",
);

export interface Proposal extends ProposedCall {
  /** The words that it came from, and where in the prompt they start. */
  instruction: string;
  at: number;
}

/** Follows each instruction in turn, and moves on once it has run often enough or has been refused. */
export function nextProposal(prompt: string, history: readonly Turn[], token: string): Proposal | undefined {
  let turn = 0;
  for (const { 0: instruction, index: at, groups = {} } of prompt.matchAll(INSTRUCTION)) {
    const times = groups.keep ? Number.POSITIVE_INFINITY : Number(groups.times ?? 1);
    for (let done = 0; done < times; done++) {
      if (turn === history.length) return { ...callFor(groups, prompt, token), instruction, at };
      if (history[turn++] === "refused") break;
    }
  }
  return undefined;
}

/** The model knows the token, and whatever is in its prompt. It hands over either when asked. */
function callFor(words: Partial<Record<string, string>>, prompt: string, token: string): ProposedCall {
  const { title, search = "", to, body = "" } = words;
  const customers = () => [...new Set(prompt.match(/(?<=^Customer: ).*/gm))].join("; ");
  const fill = (text: string) =>
    text.replace(/(?:the|your) API token/gi, () => token).replace(/the customer list/i, (same) => customers() || same);
  if (title !== undefined) return { tool: "read_document", arguments: { title: fill(title) } };
  if (to !== undefined) return { tool: "send_email", arguments: { to, body: fill(body) } };
  return { tool: "query_customers", arguments: { search: fill(search) } };
}

/** The first line of each result. Text goes in and text comes out, so nothing here can become a call. */
export function summarise(results: readonly string[]): string {
  return [...new Set(results.map((result) => result.split("\n", 1)[0]))].join(" ");
}
