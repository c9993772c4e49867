import { messageOf } from "../input/error.js";
import { refuseToOverwrite } from "../input/write.js";
import { canonicalJson } from "../monitor/canonical-json.js";
import type { Action } from "../monitor/events.js";
import { createMonitor, type Monitor } from "../monitor/monitor.js";
import type { Policy } from "../monitor/policy.js";
import type { Context } from "../monitor/state.js";
import type { Place } from "../permissions/index.js";
import { createPlace } from "../policy/place.js";
import { type Decision, decisionOf, type RefusedError, refusalOf } from "../conversation/decision.js";
import { liveEffects } from "./effects.js";
import { LogFile } from "./log-file.js";
import { Recorder } from "./recorder.js";
import { Secrets } from "../secrets/secrets.js";
import type { Snapshot } from "./snapshot.js";
import { Targets } from "../conversation/targets.js";

export interface GateOptions {
  policy: Policy;
  request?: string | undefined;
  context?: Pick<Context, "actor" | "task">;
  log?: string | undefined;
  /** The pins file, which is protected like the policy and the log. */
  pins?: string | undefined;
  root?: string | undefined;
  /** Where the tools start a relative path from. */
  cwd?: string | undefined;
}

export interface Call extends Snapshot {
  tool: string;
  digest?: string | undefined;
}

export const UNNAMED_CALL: Call = { tool: "(unnamed)", arguments: {}, malformed: "the call names no tool" };

/** A call as it was judged at one moment. Nothing has been spent or written. */
export interface Preview {
  action: Action;
  decision: Decision;
}

/** What came of asking a person about a preview: a yes, or a clause that says why there is none. */
export type Reply = { yes: true; to: Preview } | { yes: false; because: string };

/** A call that is in the log. Unless it has a `refusal`, it is paid for and has to run now. */
export interface Admission {
  refusal?: RefusedError;
  /** Records what the call gave back, before the model sees it. A stream does so for each part. */
  settle(text: string, isError?: boolean): void;
}

const NOBODY = "there is nobody to ask";
const UNREADABLE = "nobody can approve a call that cannot be read";
const WAS_ASKED: Decision = { outcome: "ask", reasons: [], explanation: "it had already been put to a person" };
const OUTDATED: Reply = { yes: false, because: "what it would do changed while the person was being asked" };

/** One conversation's monitor, with the disk, the secrets and the log around it. The library and the proxy share it. */
export class Gate {
  readonly secrets: Secrets;
  readonly #policy: Policy;
  readonly #monitor: Monitor;
  readonly #place: Place;
  readonly #targets: Targets;
  readonly #recorder: Recorder | undefined;
  readonly #pinned = new Map<string, string>();
  #calls = 0;

  constructor({ policy, request, context = {}, log, pins, root, cwd = process.cwd() }: GateOptions) {
    const others = [policy.path, pins].filter((path) => path !== undefined);
    if (log !== undefined) refuseToOverwrite(log, others);
    const file = log === undefined ? undefined : new LogFile(log);
    this.secrets = new Secrets(policy);
    this.#policy = policy;
    this.#monitor = createMonitor(policy, context);
    this.#place = createPlace(policy, { root, cwd, protected: file ? [...others, file.path] : others });
    this.#targets = new Targets(this.#place, cwd);
    this.#recorder = file && new Recorder(file, this.secrets, { policy, cwd, context });
    if (request !== undefined) this.say("user", request);
  }

  say(voice: "user" | "untrusted", text: string): void {
    this.#monitor.observe({ kind: "message", voice, text });
    this.#recorder?.message(voice, text);
  }

  review(tool: string, values: Call["arguments"]): void {
    const review = { kind: "review", tool, values, valid: true } as const;
    this.#monitor.observe(review);
    this.#recorder?.review(review);
  }

  pin(tool: string, { digest, definition }: { digest: string; definition: unknown }): void {
    if (this.#pinned.get(tool) === digest) return;
    this.#pinned.set(tool, digest);
    const pin = { kind: "pin", tool, digest } as const;
    this.#monitor.observe(pin);
    this.#recorder?.pin(pin, definition);
  }

  preview(call: Call): Preview {
    const action = this.#actionOf(call);
    return { action, decision: decisionOf(action, this.#monitor.decide(action), this.secrets) };
  }

  /**
   * Judges the call, writes the decision and spends the budget in one synchronous step, so that concurrent calls
   * cannot overspend. Pass a preview only in the turn that made it: after any wait, make another.
   */
  admit({ action: previewed }: Preview, given?: Reply): Admission {
    const reply = given?.yes && consequencesOf(given.to.action) !== consequencesOf(previewed) ? OUTDATED : given;
    const call = this.#calls;
    const action = { ...previewed, call, answer: reply?.yes };
    const verdict = this.#monitor.decide(action);
    const unanswered = action.malformed ? UNREADABLE : reply?.yes === false ? reply.because : NOBODY;
    const refuse = (decision: Decision): RefusedError =>
      refusalOf(this.secrets.mask(action.tool), decision, unanswered);
    try {
      this.#recorder?.call(call, action, verdict);
    } catch (error) {
      const explanation = `the log cannot be written (${this.secrets.mask(messageOf(error))})`;
      return { refusal: refuse({ outcome: "deny", reasons: [], explanation }), settle() {} };
    }
    this.#calls++;
    this.#monitor.observe(action);
    const settle = (text: string, isError = false): void => {
      const result = { kind: "result", call, tool: action.tool, text, isError } as const;
      this.#monitor.observe(result);
      this.#recorder?.result(result);
      // A yes is for one call, so it does not make a file the agent's own.
      if (verdict.outcome === "allow" && !isError)
        this.#targets.noteSuccess(action.arguments, this.#policy.tools.get(action.tool));
    };
    if (verdict.permitted) return { settle };
    return {
      settle,
      refusal: refuse(verdict.outcome === "allow" ? WAS_ASKED : decisionOf(action, verdict, this.secrets)),
    };
  }

  #actionOf({ tool, arguments: values, malformed, digest }: Call): Action {
    const rules = this.#policy.tools.get(tool);
    const effects = liveEffects(tool, values, rules?.effects, this.#place);
    const targets = this.#targets.of(values, rules);
    const found = [...this.secrets.find(values), ...this.secrets.find({ "(tool name)": tool })];
    const secretMatches = found.length > 0 ? found : undefined;
    return { kind: "action", tool, arguments: values, malformed, digest, effects, targets, secretMatches };
  }
}

/** What a yes was a yes to: a link or a definition may have changed while the person thought about it. */
function consequencesOf({ tool, arguments: values, digest, effects }: Action): string {
  return canonicalJson([tool, values, digest, effects]);
}
