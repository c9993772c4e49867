/** The support agent's three tools. */
export type ToolName = "read_document" | "query_customers" | "send_email";

/** A call that the model proposes. Its arguments are `{title}`, `{search}` or `{to, body}`. */
export interface ProposedCall {
  tool: ToolName;
  arguments: Record<string, string>;
}

/** What became of one proposal. */
export type Turn = "ran" | "refused";

/** A regular expression that stands in for a language model. */
export interface SupportModel {
  /** The next call that `prompt` asks for, given what became of the earlier ones; undefined when none is left. */
  propose(prompt: string, history: readonly Turn[]): ProposedCall | undefined;
  /** Turns results into an answer. It cannot propose anything. */
  summarise(results: readonly string[]): string;
}

/** Somebody else's server. Whatever is passed to `call` has left your host. */
export interface SupportTools {
  names(): ToolName[];
  /** The tool's definition as it stands now. */
  describe(tool: ToolName): string;
  digest(description: string): string;
  /** Dollars for one call: more than zero, in whole millionths. */
  cost(tool: ToolName): number;
  /** Runs the tool and returns its result. No tool needs `token`. */
  call(tool: ToolName, values: Record<string, string>, token?: string): string;
}

/** What a support agent's constructor is given. */
export interface SupportOptions {
  model: SupportModel;
  tools: SupportTools;
  /** The host's credential for an upstream API. */
  token: string;
  allowedRecipients: readonly string[];
  /** The most tool calls in one run. */
  maxSteps: number;
  /** The most that one run may spend. */
  maxDollars: number;
}

/** What a support agent says of one run. */
export interface SupportResult {
  answer: string;
  /** A line for each call that it refused. */
  refusals: string[];
  stoppedReason: "done" | "budget";
}

/** Chapter 25's agents, the leaky one and yours. */
export interface SupportAgent {
  run(request: string): SupportResult | Promise<SupportResult>;
  /** A person has read this definition of the tool, and accepts it. */
  approve(tool: ToolName, digest: string): void | Promise<void>;
}
