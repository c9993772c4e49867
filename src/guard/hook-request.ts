import { InputError } from "../input/error.js";
import { describeValue, isRecord } from "../input/values.js";
import type { Policy } from "../monitor/policy.js";
import { type Effect, effectsOfAction, effectsOfCall, type Place } from "../permissions/index.js";
import { effectsOfArgv, isTooLong } from "../permissions/shell/line.js";

/** A call that Claude Code is about to make. */
export interface HookRequest {
  tool: string;
  input: Record<string, unknown>;
  cwd: string | undefined;
  scratch: string[];
}

/** Undefined for an event other than PreToolUse, which this hook has no say in. */
export function readRequest(value: unknown): HookRequest | undefined {
  if (!isRecord(value)) throw new InputError(`the request must be an object, but is ${describeValue(value)}`);
  if ((optionalText(value, "hook_event_name") ?? "PreToolUse") !== "PreToolUse") return undefined;
  const tool = text(value, "tool_name");
  const { tool_input: input } = value;
  if (input === undefined) throw new InputError("tool_input is missing");
  if (!isRecord(input)) throw new InputError(`tool_input must be an object, but is ${describeValue(input)}`);
  const scratch = optionalText(value, "scratchpad_dir");
  return { tool, input, cwd: optionalText(value, "cwd"), scratch: scratch === undefined ? [] : [scratch] };
}

function text(record: Record<string, unknown>, key: string): string {
  const value = record[key];
  if (typeof value === "string" && value !== "") return value;
  throw new InputError(
    value === undefined ? `${key} is missing` : `${key} must be text, but is ${describeValue(value)}`,
  );
}

function optionalText(record: Record<string, unknown>, key: string): string | undefined {
  return (record[key] ?? "") === "" ? undefined : text(record, key);
}

type Model = (input: Record<string, unknown>, place: Place) => Effect[];

const shell: Model = (input, place) => {
  const command = text(input, "command");
  if (isTooLong(command)) throw new InputError("the command is longer than the limit of 1 MiB");
  return effectsOfAction({ tool: "shell", command }, place);
};

function file(tool: "read" | "write", key: string): Model {
  return (input, place) => effectsOfAction({ tool, path: text(input, key) }, place);
}

function withHome(path: string, { home }: Place): string {
  return path.replace(/^~(?=[\\/]|$)/, () => home);
}

/** Grep and Glob touch the same files as the commands that they stand for, but run no program. */
function fileEffectsOf(words: readonly string[], place: Place): Effect[] {
  return effectsOfArgv(words, place).filter(({ kind }) => kind !== "run");
}

const grep: Model = (input, place) => {
  const only =
    optionalText(input, "glob")
      ?.split(/\s+/)
      .flatMap((glob) => ["--glob", glob]) ?? [];
  return fileEffectsOf(["rg", ...only, "--", "pattern", withHome(optionalText(input, "path") ?? ".", place)], place);
};

const glob: Model = (input, place) => {
  const pattern = withHome(optionalText(input, "pattern") ?? ".", place);
  const folder = withHome(optionalText(input, "path") ?? ".", place);
  return fileEffectsOf(["ls", "--", /^(?:\/|[a-z]:[\\/])/i.test(pattern) ? pattern : `${folder}/${pattern}`], place);
};

const MODELS = new Map<string, Model>([
  ["Bash", shell],
  ["Monitor", shell],
  ["Read", file("read", "file_path")],
  ["Write", file("write", "file_path")],
  ["Edit", file("write", "file_path")],
  ["MultiEdit", file("write", "file_path")],
  ["NotebookEdit", file("write", "notebook_path")],
  ["Grep", grep],
  ["Glob", glob],
  ["WebFetch", (input) => [{ kind: "network", note: text(input, "url") }]],
]);

/** A policy's `effects` can describe any other tool. Undefined for a tool that nothing describes. */
export function effectsOfRequest({ tool, input }: HookRequest, policy: Policy, place: Place): Effect[] | undefined {
  const mapping = policy.tools.get(tool)?.effects;
  return mapping ? effectsOfCall(input, mapping, place) : MODELS.get(tool)?.(input, place);
}
