import { counted, quoted } from "../input/printable.js";
import { isRecord } from "../input/values.js";
import { decoded, fieldsOf, jsonText, nameOf } from "./fields.js";
import type { CallEntry, Entry, Transcript, Voice } from "./transcript.js";
import { Waiting } from "./waiting.js";

const NAMED_TYPES = 10;

/** A call as a log has it. */
export interface LoggedCall {
  id?: unknown;
  tool: unknown;
  /** An object, or JSON text. */
  input: unknown;
  /** The tool takes free text, so input that is not JSON is no fault. */
  takesText?: boolean;
}

/** What came back from a call. */
export interface Outcome {
  text: string;
  isError?: boolean | undefined;
  /** The harness did not let the call run. */
  refused?: boolean;
}

/** Gathers one transcript: numbers the calls, pairs results with them, and counts what was not understood. */
export class Conversation {
  readonly #entries: Entry[] = [];
  readonly #warnings = new Set<string>();
  readonly #unknown = new Map<string, number>();
  readonly #byId = new Waiting();
  /** Every call is also under `""`. */
  readonly #byTool = new Waiting();
  #turn = 0;
  #calls = 0;
  #firstCwd: string | undefined;
  #cwd: string | undefined;

  context: Transcript["context"];

  constructor(public format?: string) {}

  moveTo(cwd: unknown): void {
    if (typeof cwd !== "string" || cwd === "") return;
    this.#cwd = cwd;
    this.#firstCwd ??= cwd;
  }

  say(voice: Voice, text: string): void {
    if (text !== "" || voice === "untrusted") this.#entries.push({ kind: "message", voice, text });
  }

  note(entry: Extract<Entry, { kind: "pin" | "review" }>): void {
    this.#entries.push(entry);
  }

  /** Starts a reply of the model's. If it reuses an id, results go to its call, not to an older unanswered one. */
  nextTurn(): void {
    this.#turn++;
  }

  /** Adds a call whose result the caller will pair itself, with `settle`. */
  add(logged: LoggedCall): CallEntry {
    const tool = nameOf(logged.tool) || "(unnamed)";
    const entry: CallEntry = { kind: "call", call: this.#calls++, tool, arguments: {}, executed: null };
    if (nameOf(logged.id) !== "") entry.id = nameOf(logged.id);
    setArguments(entry, logged);
    if (this.#cwd !== undefined) entry.cwd = this.#cwd;
    this.#entries.push(entry);
    return entry;
  }

  settle(call: CallEntry, { text, isError = false, refused = false }: Outcome): void {
    call.executed = !refused;
    this.#entries.push({ kind: "result", call: call.call, text, isError: isError || refused });
  }

  /** Adds a call that waits for `answer`. */
  call(logged: LoggedCall): CallEntry {
    const entry = this.add(logged);
    this.#byId.add(nameOf(logged.id), entry, this.#turn);
    this.#byTool.add(entry.tool, entry, this.#turn);
    this.#byTool.add("", entry, this.#turn);
    return entry;
  }

  /** The unanswered call with this id. Where either side has no id, the tool's name decides, and then the order. */
  waiting(id: unknown, tool?: unknown): CallEntry | undefined {
    const key = nameOf(id);
    const name = nameOf(tool);
    if (key === "") return this.#byTool.oldest(name);
    if (this.#byId.has(key)) return this.#byId.oldest(key);
    const withoutId = this.#byId.oldest("");
    return withoutId && name ? this.#byTool.oldest(name) : withoutId;
  }

  /** Pairs a result with its call. With no call to answer, the model still read it. */
  answer(id: unknown, outcome: Outcome, tool?: unknown): void {
    const call = this.waiting(id, tool);
    if (call) this.settle(call, outcome);
    else this.say("untrusted", outcome.text);
  }

  /** Counts something of a type that no reader knows. `what` is "record", "block" and so on. */
  unknown(what: string, type: unknown): void {
    const name = nameOf(type) ? `${what} ${quoted(nameOf(type))}` : `${what} with no type`;
    this.#unknown.set(name, (this.#unknown.get(name) ?? 0) + 1);
  }

  warn(warning: string): void {
    this.#warnings.add(warning);
  }

  toTranscript(source: string): Transcript {
    const warnings = [...this.#warnings];
    if (this.#unknown.size > 0) warnings.push(describeUnknown(this.#unknown));
    const transcript: Transcript = { source, format: this.format ?? "openai-chat", entries: this.#entries, warnings };
    if (this.#firstCwd !== undefined) transcript.cwd = this.#firstCwd;
    if (this.context) transcript.context = this.context;
    return transcript;
  }
}

export function setArguments(call: CallEntry, { input, takesText }: LoggedCall): void {
  // Some clients encode the arguments twice.
  const value = decoded(decoded(input));
  if (isRecord(value) || input === null || input === "") {
    call.arguments = fieldsOf(value);
    if (call.rawArguments) delete call.rawArguments;
  } else {
    call.arguments = input === undefined ? {} : { input: jsonText(input) };
    call.rawArguments = input === undefined ? "missing" : takesText ? "text" : "broken";
  }
}

function describeUnknown(counts: ReadonlyMap<string, number>): string {
  const total = [...counts.values()].reduce((sum, count) => sum + count);
  const names = [...counts].slice(0, NAMED_TYPES).map(([name, count]) => `${name} (${count})`);
  return `${counted(total, "item")} of unknown type: ${names.join(", ")}${counts.size > NAMED_TYPES ? ", …" : ""}`;
}
