import { type Judgement, judgeAction } from "../../core/conversation/judgement.js";
import { refuseProblems, validate } from "../../core/json/validate.js";
import { describeValue } from "../../core/json/values.js";
import type { JudgeAction } from "../../core/shell/action.js";
import { isTooLong } from "../../core/shell/line.js";
import { InputError } from "../../core/text/error.js";
import { createPlace } from "../../node/host.js";
import { loadPolicy, type PolicySource } from "../../node/policy/load.js";

/** A shell line, or one operation on one file. */
export type { JudgeAction };

export interface JudgeOptions {
  /** A policy, its file or a shipped policy's name. By default it is chapter 26's `illustrative`. */
  policy?: PolicySource | undefined;
  /** The project's folder, which is also the working directory. By default it is the policy's `permissions.root`. */
  root?: string | undefined;
  /** What `~` and `$HOME` stand for; by default the user's home. */
  home?: string | undefined;
  /** Never look at the disk, so that symbolic links are not followed. */
  lexical?: boolean | undefined;
}

/** Says whether a policy allows an action, asks about it or denies it, and why. It never runs anything. */
export function judge(action: JudgeAction, options: JudgeOptions = {}): Judgement {
  checkAction(action);
  const { root, home, lexical } = options;
  for (const [name, value] of Object.entries({ root, home })) {
    if (value === undefined || (typeof value === "string" && value !== "")) continue;
    throw new InputError(`${name} must be the path of a folder, but is ${describeValue(value)}`);
  }
  const policy = loadPolicy(options.policy ?? "illustrative");
  return judgeAction(action, policy, createPlace(policy, { root, home, lexical }), process.env);
}

/** Throws `InputError` for anything but a well-formed action. */
export function checkAction(action: unknown, source: string = "action"): asserts action is JudgeAction {
  validate("action", action, { source, warnOnUnknownKeys: true });
  const { command, path } = action as { command?: string; path?: string };
  if (command !== undefined && path !== undefined) {
    refuseProblems(
      action,
      [{ path: [], message: "has both a command and a path; give each as an action of its own" }],
      source,
    );
  }
  if (command !== undefined && isTooLong(command)) {
    refuseProblems(action, [{ path: ["command"], message: "is longer than the limit of 1 MiB" }], source);
  }
}
