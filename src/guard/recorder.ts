import type { Action, Pin, Result, Review } from "../monitor/events.js";
import { type FailedCheck, maskingDifference, readsValues } from "../monitor/masked.js";
import { createMonitor, type Monitor } from "../monitor/monitor.js";
import type { Policy } from "../monitor/policy.js";
import type { Context } from "../monitor/state.js";
import { reasonsOf, type Verdict } from "../monitor/verdict.js";
import type { LogFile } from "./log-file.js";
import type { Secrets } from "./secrets.js";

/**
 * Turns what the monitor observes into the log's records, with secrets masked. A mask changes a value, and so could
 * change a verdict in a replay. A second monitor therefore reads what is written, and where it would find something
 * else the record says what was really found.
 */
export class Recorder {
  readonly #replay: Monitor;

  constructor(
    private readonly file: LogFile,
    private readonly secrets: Secrets,
    { policy, cwd, context }: { policy: Policy; cwd: string; context: Context },
  ) {
    const masked = secrets.maskData(context);
    this.#replay = createMonitor(policy, masked);
    file.append({ type: "start", ...secrets.maskData({ policy: policy.path, cwd }), ...masked });
  }

  message(voice: "user" | "untrusted", said: string): void {
    const text = this.secrets.mask(said);
    this.#replay.observe({ kind: "message", voice, text });
    this.file.append({ type: "message", voice, text });
  }

  pin({ tool, digest }: Pin, definition: unknown): void {
    this.file.append({ type: "pin", digest, ...this.secrets.maskData({ tool, definition }) });
  }

  review(review: Review): void {
    const masked = this.secrets.maskData(review);
    this.#replay.observe(masked);
    this.file.append({ type: "review", tool: masked.tool, arguments: masked.values });
  }

  /** Throws `InputError` when the decision is not in the file. */
  call(call: number, action: Action, verdict: Verdict): void {
    const { secrets } = this;
    const masked: Action = {
      kind: "action",
      call,
      tool: secrets.mask(action.tool),
      arguments: secrets.maskData(action.arguments),
      malformed: secrets.maskData(action.malformed),
      effects: secrets.maskData(action.effects),
    };
    const difference = maskingDifference(
      this.#valueFailures(verdict),
      this.#valueFailures(this.#replay.decide(masked)),
    );
    this.file.commit({
      type: "call",
      call,
      tool: masked.tool,
      arguments: masked.arguments,
      outcome: verdict.outcome,
      reasons: reasonsOf(verdict),
      answer: action.answer,
      permitted: verdict.permitted,
      malformed: masked.malformed,
      digest: action.digest,
      effects: masked.effects,
      secret_matches: action.secretMatches?.map((match) => ({ ...match, argument: secrets.mask(match.argument) })),
      before_masking: difference.length > 0 ? difference : undefined,
    });
    this.#replay.observe(masked);
  }

  result(result: Result): void {
    const text = this.secrets.mask(result.text);
    this.#replay.observe({ ...result, text });
    this.file.append({ type: "result", call: result.call, text, is_error: result.isError });
  }

  #valueFailures({ failures }: Verdict): FailedCheck[] {
    return failures
      .filter(readsValues)
      .map(({ reason, argument, outcome }) => ({ reason, argument: this.secrets.maskData(argument), outcome }));
  }
}
