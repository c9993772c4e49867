import type { Action, Pin, Result, Review } from "../monitor/events.js";
import { type FailedCheck, maskingDifference, readsValues } from "../conversation/masked.js";
import { createMonitor, type Monitor } from "../monitor/monitor.js";
import type { Policy } from "../monitor/policy.js";
import type { Context } from "../monitor/state.js";
import { reasonsOf, type Verdict } from "../monitor/verdict.js";
import type { LogFile } from "./log-file.js";
import type { Secrets } from "../secrets/secrets.js";

/**
 * Turns what the monitor observes into the log's records, with secrets masked. A mask changes a value, and so could
 * change a verdict in a replay. A second monitor therefore reads what is written, and where it would find something
 * else the record says what was really found.
 */
export class Recorder {
  readonly #replay: Monitor;
  /** Until then the two monitors have read the same, and the second need not be asked. */
  #hasMasked = false;

  constructor(
    private readonly file: LogFile,
    private readonly secrets: Secrets,
    { policy, cwd, context }: { policy: Policy; cwd: string; context: Context },
  ) {
    const masked = this.#mask(context);
    this.#replay = createMonitor(policy, masked);
    file.append({ type: "start", ...secrets.maskData({ policy: policy.path, cwd }), ...masked });
  }

  message(voice: "user" | "untrusted", said: string): void {
    const text = this.#mask(said);
    this.#replay.observe({ kind: "message", voice, text });
    this.file.append({ type: "message", voice, text });
  }

  pin({ tool, digest }: Pin, definition: unknown): void {
    this.file.append({ type: "pin", digest, ...this.secrets.maskData({ tool, definition }) });
  }

  review(review: Review): void {
    const masked = this.#mask(review);
    this.#replay.observe(masked);
    this.file.append({ type: "review", tool: masked.tool, arguments: masked.values });
  }

  /** Throws `InputError` when the decision is not in the file. */
  call(call: number, action: Action, verdict: Verdict): void {
    const { secrets } = this;
    const masked: Action = {
      kind: "action",
      call,
      tool: this.#mask(action.tool),
      arguments: this.#mask(action.arguments),
      malformed: secrets.maskData(action.malformed),
      effects: this.#mask(action.effects),
      targets: this.#mask(action.targets),
    };
    const difference = this.#hasMasked
      ? maskingDifference(this.#valueFailures(verdict), this.#valueFailures(this.#replay.decide(masked)))
      : [];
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
      targets: masked.targets,
      secret_matches: action.secretMatches?.map((match) => ({ ...match, argument: secrets.mask(match.argument) })),
      before_masking: difference.length > 0 ? difference : undefined,
    });
    // Only its values have to be remembered. Without a tool, no check searches the history for them again.
    this.#replay.observe({ kind: "action", call, tool: "", arguments: masked.arguments });
  }

  result(result: Result): void {
    const text = this.#mask(result.text);
    this.#replay.observe({ ...result, text });
    this.file.append({ type: "result", call: result.call, text, is_error: result.isError });
  }

  #mask<Data>(data: Data): Data {
    const masked = this.secrets.maskData(data);
    this.#hasMasked ||= masked !== data;
    return masked;
  }

  #valueFailures({ failures }: Verdict): FailedCheck[] {
    return failures
      .filter(readsValues)
      .map(({ reason, argument, outcome }) => ({ reason, argument: this.secrets.maskData(argument), outcome }));
  }
}
