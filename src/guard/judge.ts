import { InputError } from "../input/error.js";
import { refuseProblems, validate } from "../input/validate.js";
import { describeValue, isRecord } from "../input/values.js";
import { type Judgement, judgeAction } from "../monitor/judgement.js";
import type { Policy } from "../monitor/policy.js";
import type { JudgeAction, Place } from "../permissions/index.js";
import { isTooLong } from "../permissions/shell/line.js";
import { loadPolicy, type PolicySource } from "../policy/load.js";
import { createPlace } from "../policy/place.js";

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

let illustrative: Policy | undefined;

/** Says whether a policy allows an action, asks about it or denies it, and why. It never runs anything. */
export function judge(action: JudgeAction, options: JudgeOptions = {}): Judgement {
  checkAction(action);
  const policy = loadPolicy(options.policy ?? illustrative ?? "illustrative");
  if (options.policy === undefined) illustrative = policy;
  return judgeAction(action, policy, placeFor(policy, options));
}

/** Throws `InputError` for anything but a well-formed action. */
export function checkAction(action: unknown, source: string = "action"): asserts action is JudgeAction {
  const isPlain =
    isRecord(action) && action.tool === "shell" && typeof action.command === "string" && action.path === undefined;
  if (!isPlain) validate("action", action, { source, warnOnUnknownKeys: true });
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

let last: { policy: Policy; root: string; home: string; place: Place } | undefined;

function placeFor(policy: Policy, { root, home, lexical }: JudgeOptions): Place {
  // With absolute paths and no disk, the place depends on nothing else, so a run of calls can share it.
  if (lexical && last?.policy === policy && last.root === root && last.home === home) return last.place;
  for (const [name, value] of Object.entries({ root, home })) {
    if (value === undefined || (typeof value === "string" && value !== "")) continue;
    throw new InputError(`${name} must be the path of a folder, but is ${describeValue(value)}`);
  }
  const place = createPlace(policy, { root, home, lexical });
  if (lexical && root?.startsWith("/") && home?.startsWith("/")) last = { policy, root, home, place };
  return place;
}
