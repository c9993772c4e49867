import { isRecord } from "../input/values.js";
import { Conversation } from "./conversation.js";
import { type Contents, contentsOf } from "./envelope.js";
import { fieldsOf } from "./fields.js";
import type { LogFormat, LogReader } from "./format.js";
import { LOG_FORMATS } from "./formats.js";
import { isMessage, readMessage } from "./messages.js";
import { readUnknown } from "./unknown.js";

/** How many unknown records may open a log before the first that tells its format. */
const MAX_LEADING = 1000;

/** Sorts the JSON values of one file into conversations. A value may hold several, be one, or be part of one. */
export class Sorter {
  /** Complete conversations, for the caller to take. */
  readonly finished: Conversation[] = [];
  /** How many values belong to no conversation, and the line of the first. */
  readonly strays = { count: 0, line: 0 };
  #leading: unknown[] = [];
  #log: { format: LogFormat; reader: LogReader } | undefined;
  /** The conversation of a file that has one message on each line. */
  #loose: Conversation | undefined;

  /** Whether a cut-off line is to be expected anywhere in the log that is being read. */
  get mayBeTorn(): boolean {
    return this.#log?.format.mayBeTorn === true;
  }

  read(value: unknown, line: number): void {
    this.#sort(value, line);
    this.#log?.reader.rest?.();
  }

  end(): void {
    this.#log?.reader.end();
    if (this.#loose) this.finished.push(this.#loose);
    this.#log = this.#loose = undefined;
  }

  #sort(value: unknown, line: number): void {
    const format = logFormatOf(value);
    const isPart = isMessage(value) && (this.#loose !== undefined || !("stop_reason" in value));
    const contents = format || isPart || isListOfWholes(value) ? undefined : contentsOf(value);
    if (format) this.#readLog(format, value);
    else if (contents) this.#readWhole(contents);
    else if (this.#log && !this.#log.format.ownsEveryRecord && isRecord(value)) this.#log.reader.read(value);
    else if (isPart) this.#readLoose(value);
    else this.#readOther(value, line);
  }

  #readOther(value: unknown, line: number): void {
    const members = membersOf(value);
    if (members) for (const member of members) this.#sort(member, line);
    else if (this.#loose) readUnknown("record", value, this.#loose);
    else {
      if (this.strays.count++ === 0) this.strays.line = line;
      if (this.#leading.length < MAX_LEADING) this.#leading.push(value);
    }
  }

  #readLog(format: LogFormat, record: unknown): void {
    if (this.#log?.format !== format) {
      this.end();
      this.#log = { format, reader: format.open((conversation) => this.finished.push(conversation)) };
      const leading = format.ownsEveryRecord ? [] : this.#takeLeading();
      for (const earlier of leading) this.#log.reader.read(fieldsOf(earlier));
    }
    if (isRecord(record)) this.#log.reader.read(record);
  }

  #readWhole({ messages, format }: Contents): void {
    if (this.#loose) this.end();
    this.#leading = [];
    const conversation = new Conversation();
    for (const message of messages) readMessage(message, conversation);
    conversation.format ??= format;
    this.finished.push(conversation);
  }

  #readLoose(message: unknown): void {
    this.#loose ??= new Conversation();
    for (const earlier of this.#takeLeading()) readUnknown("record", earlier, this.#loose);
    readMessage(message, this.#loose);
  }

  #takeLeading(): unknown[] {
    this.strays.count -= this.#leading.length;
    return this.#leading.splice(0);
  }
}

function logFormatOf(value: unknown): LogFormat | undefined {
  return isRecord(value) ? LOG_FORMATS.find(({ owns }) => owns(value)) : undefined;
}

/** A list of a log's records, or of separate responses, though some of them could pass for messages. */
function isListOfWholes(value: unknown): boolean {
  if (!Array.isArray(value)) return false;
  return value.some(logFormatOf) || value.every((item) => isRecord(item) && "stop_reason" in item);
}

/** The members of a collection of runs or records: a list, or an object that holds lists of them or names each one. */
function membersOf(value: unknown): unknown[] | undefined {
  const isMember = (item: unknown): boolean => logFormatOf(item) !== undefined || contentsOf(item) !== undefined;
  if (Array.isArray(value)) return value.some(isMember) ? value : undefined;
  if (!isRecord(value)) return undefined;
  const members = Object.values(value).filter((item) => isMember(item) || (Array.isArray(item) && item.some(isMember)));
  return members.length > 0 ? members : undefined;
}
