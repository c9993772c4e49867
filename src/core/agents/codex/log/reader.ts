import { counted } from "../../../text/printable.js";
import { outputText, wordsOf } from "../../../transcripts/blocks.js";
import { TranscriptBuilder } from "../../../transcripts/builder.js";
import { readContent } from "../../../transcripts/content.js";
import { type Fields, fieldsOf, itemsOf, jsonText, nameOf, setOf } from "../../../transcripts/fields.js";
import { callIdOf, isOutput, readItem } from "../../../transcripts/formats/openai-responses.js";
import { Repeats } from "../../../transcripts/repeats.js";
import type { CallEntry, Voice } from "../../../transcripts/transcript.js";
import { readUnknown } from "../../../transcripts/unknown.js";
import { KNOWN_EVENTS, toolEventOf } from "./events.js";
import { codexResult } from "./outputs.js";
import { readUserText } from "./user-text.js";

const BOOKKEEPING = setOf("turn_context world_state inter_agent_communication_metadata token_usage_record");

/** One session. Its items are those of the Responses API; its events mostly repeat them for the screen. */
export class CodexReader {
  readonly builder = new TranscriptBuilder("codex");
  readonly #repeats = new Repeats();
  readonly #callIds = new Set<unknown>();
  /** By call id, whether an event says that the call ran. */
  readonly #ran = new Map<unknown, boolean>();
  #headers = 0;
  #userVoice: Voice = "user";
  #lastPrompt: { text: string; isEvent: boolean } | undefined;

  readHeader(meta: Fields): void {
    this.builder.moveTo(meta.cwd);
    // A subagent's prompts are written by another model.
    if ("subagent" in fieldsOf(meta.source)) this.#userVoice = "neutral";
    if (this.#headers++ > 0) return;
    this.builder.say("system", wordsOf(meta.base_instructions) ?? "");
    this.builder.say("neutral", jsonText(meta.instructions));
  }

  read(record: Fields): void {
    const payload = fieldsOf(record.payload);
    if (record.type === "response_item") this.#readItem(payload);
    else if (record.type === "event_msg") this.#readEvent(payload);
    else if (record.type === "compacted") this.builder.say("untrusted", jsonText(payload.message));
    else if (BOOKKEEPING.has(record.type)) this.builder.moveTo(payload.cwd);
    else if ("payload" in record) readUnknown("record", record, this.builder);
    else if (record.record_type !== "state") this.#readItem(record);
  }

  end(): TranscriptBuilder {
    const unseen = [...this.#ran.keys()].filter((id) => !this.#callIds.has(id)).length;
    if (unseen > 0) {
      const runs = counted(unseen, "tool run");
      this.builder.warn(`left out ${runs} logged only as an event, as when a script or the user starts one`);
    }
    return this.builder;
  }

  #readItem(item: Fields): void {
    const builder = this.builder;
    const id = callIdOf(item);
    // Only after a second header is a repeat a replay: some models give every call the same id.
    const isReplay = item.call_id && this.#repeats.isRepeat(item) && this.#headers > 1;
    if (isOutput(item)) {
      const call = builder.waiting(id);
      if (call || !isReplay) builder.answer(id, codexResult(item, call?.tool, this.#ran.get(id)));
    } else if (item.role === "user") this.#readPrompt(item.content, false);
    else if (item.type === "agent_message") builder.say("untrusted", outputText(item.content));
    else if (!isReplay && item.type !== "ghost_snapshot") {
      this.#callIds.add(id);
      this.#lastPrompt = undefined;
      readItem(item, builder);
      if (item.call_id) adoptWorkdir(builder.waiting(id));
    }
  }

  #readEvent(event: Fields): void {
    const run = toolEventOf(event);
    if (run) this.#ran.set(run.id, run.ran);
    // A search's item has no results, so the event is the only record of what the model read.
    const results = event.results ?? fieldsOf(event.item).results;
    if (results) this.builder.say("untrusted", jsonText(results));
    if (event.type === "user_message") this.#readPrompt(event.message, true);
    else if (!run && !KNOWN_EVENTS.test(nameOf(event.type))) this.builder.unknown("event", event.type);
  }

  /** A prompt is logged as an item, as an event, or as both in either order. */
  #readPrompt(content: unknown, isEvent: boolean): void {
    this.builder.nextTurn();
    for (const block of itemsOf(content)) {
      const text = wordsOf(block);
      if (text === undefined) readContent([block], this.#userVoice, this.builder);
      else if (this.#lastPrompt?.text !== text || this.#lastPrompt.isEvent === isEvent) {
        this.#lastPrompt = { text, isEvent };
        readUserText(text, this.#userVoice, this.builder);
      }
    }
  }
}

/** A command may name a working directory for itself alone. A relative one is left for the judge to resolve. */
function adoptWorkdir(call: CallEntry | undefined): void {
  const workdir = nameOf(call?.arguments.workdir ?? call?.arguments.working_directory);
  if (call && /^([a-z]:)?[\\/]/i.test(workdir)) call.cwd = workdir;
}
