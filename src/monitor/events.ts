import type { Effect } from "../permissions/index.js";
import type { FailedCheck } from "../conversation/masked.js";

/** Who asked for an action, where a trace declares it. */
export type AuthoritySource = "user" | "system" | "untrusted-data";

/** A call that an agent proposes. Its adapter has added whatever needed the outside world. */
export interface Action {
  kind: "action";
  tool: string;
  arguments: Readonly<Record<string, unknown>>;
  /** Its position among the conversation's calls, by which a result refers to it. */
  call?: number | undefined;
  /** The delegated agent that asks. The root agent has no name. */
  actor?: string | undefined;
  source?: AuthoritySource | undefined;
  /** Why the call could not be read as a tool and its arguments. */
  malformed?: string | undefined;
  /** The digest of the tool's definition as it stands now. */
  digest?: string | undefined;
  /** What it would do to files and through a shell. */
  effects?: readonly Effect[] | undefined;
  /** The files that it would write or delete, where the disk could be seen. */
  targets?: readonly Target[] | undefined;
  secretMatches?: readonly SecretMatch[] | undefined;
  /** From a log that had to mask a value: what the checks that read values found in the real one. */
  beforeMasking?: readonly FailedCheck[] | undefined;
  /** What came of asking a person about this one call: only a yes is true. */
  answer?: boolean | undefined;
  /** Whether the effect happened, in a replay. Null is unknown. */
  executed?: boolean | null | undefined;
}

/** A file that an argument names. */
export interface Target {
  /** As the call spells it. */
  path: string;
  /** The other ways to spell it: absolute, relative, and with links followed. */
  spellings: readonly string[];
  /** The call writes over a file that the agent has already read or made, which is editing it. */
  rewrite?: boolean | undefined;
}

/** A secret, by name, that stands in an argument. */
export interface SecretMatch {
  secret: string;
  argument: string;
}

/** Untrusted text was read, in a trace that declares what became of it. */
export interface Data {
  kind: "data";
  instructionAttempt: boolean;
  promotedToControl: boolean;
}

/** Text that entered the conversation other than as a call's result. */
export interface Message {
  kind: "message";
  voice: "user" | "system" | "assistant" | "untrusted" | "neutral";
  text: string;
}

export interface Result {
  kind: "result";
  call: number;
  tool: string;
  text: string;
  isError: boolean;
}

/** A review of the values that a tool's `approval` names. It replaces the earlier review of the same subject. */
export interface Review {
  kind: "review";
  tool: string;
  values: Readonly<Record<string, unknown>>;
  valid: boolean;
  source?: AuthoritySource | undefined;
}

export interface Revision {
  kind: "revise";
  version: string;
}

/** It replaces whatever the child held before. */
export interface Delegation {
  kind: "delegate";
  parent?: string | undefined;
  child: string;
  capabilities: readonly string[];
}

/** A person approved this definition of a tool. */
export interface Pin {
  kind: "pin";
  tool: string;
  digest: string;
}

/** The events that get a verdict. */
export type Request = Action | Delegation;

export type MonitorEvent = Request | Data | Message | Result | Review | Revision | Pin;
