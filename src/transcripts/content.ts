// What the formats have in common: a role, and content that is a string or a list of typed blocks.
import { isRecord } from "../input/values.js";
import type { Conversation, Outcome } from "./conversation.js";
import { decoded, type Fields, fieldsOf, itemsOf, jsonText, nameOf, setOf } from "./fields.js";
import type { Voice } from "./transcript.js";

const TEXT = setOf("text input_text output_text summary_text refusal");
const THOUGHT = setOf("thinking redacted_thinking reasoning redacted-reasoning");
const MEDIA = setOf(`image image_url input_image image-data image-url audio input_audio output_audio video media
  file input_file file-data file-url computer_screenshot encrypted_content blob uri`);
const DOCUMENT = setOf("document search_result resource resource_link");

const VOICES = new Map<unknown, Voice>([
  ["user", "user"],
  ["human", "user"],
  ["system", "system"],
  ["developer", "system"],
  ["assistant", "assistant"],
  ["model", "assistant"],
  ["tool", "untrusted"],
  ["function", "untrusted"],
]);

/** A role that is not known vouches for nothing. */
export function voiceOf(role: unknown, conversation: Conversation): Voice {
  const voice = VOICES.get(role);
  if (!voice) conversation.unknown("role", role);
  return voice ?? "untrusted";
}

/** The words of a block of text, or undefined for any other block. */
export function wordsOf(block: unknown): string | undefined {
  if (typeof block === "string") return block;
  if (!isRecord(block) || !(TEXT.has(block.type) || (block.type === undefined && "text" in block))) return undefined;
  const words = block.text ?? block.content ?? block.refusal;
  return typeof words === "string" ? words : undefined;
}

/** A tool's output as text: blocks are joined, pictures and sound are left out, and other data is JSON. */
export function outputText(output: unknown): string {
  if (typeof output === "string") return output;
  const blocks = itemsOf(output);
  if (blocks.length === 0 || !blocks.every(isContentBlock)) return jsonText(output);
  return blocks.flatMap((block) => (MEDIA.has(block.type) ? [] : (wordsOf(block) ?? documentText(block)))).join("\n");
}

/** Like `outputText`, and also unwraps an MCP result, which some logs hold whole or as JSON text. */
export function outcomeOf(output: unknown): Outcome {
  const value = typeof output === "string" && MAY_BE_WRAPPED.test(output) ? decoded(output) : output;
  if (isRecord(value) && Array.isArray(value.content) && Object.keys(value).every((key) => MCP_KEYS.has(key))) {
    const blocks = value.content;
    const isError = value.isError === true;
    if (blocks.length === 0 && value.structuredContent) return { text: jsonText(value.structuredContent), isError };
    if (blocks.length > 0 && blocks.every(isContentBlock)) return { text: outputText(blocks), isError };
  }
  return { text: outputText(Array.isArray(value) && value.every(isContentBlock) ? value : output) };
}

const MAY_BE_WRAPPED = /^\[?\s*\{\s*"(content|type|text|isError|_?meta)"/;
const MCP_KEYS = setOf("content isError structuredContent _meta meta");

// A tool's own records may also have a `type` of "text" or "file". Those have other fields, which must not be lost.
const BLOCK_KEYS = setOf(`type text content annotations citations logprobs cache_control providerOptions _meta source
  tool_name data url image image_url detail mimeType mediaType file_id file_data file_url filename encrypted_content`);

function isContentBlock(block: unknown): block is Fields {
  if (!isRecord(block) || block.type === undefined) return false;
  if (DOCUMENT.has(block.type)) return true;
  const isMedia = MEDIA.has(block.type) && !("text" in block || "content" in block);
  return (isMedia || wordsOf(block) !== undefined) && Object.keys(block).every((key) => BLOCK_KEYS.has(key));
}

function documentText(block: Fields): string {
  const source = fieldsOf(block.source);
  if (source.type === "base64") return nameOf(block.title);
  return source.type === "text" ? jsonText(source.data) : jsonText(block);
}

/** A format's own blocks. Returns false for one that it does not know. */
export type BlockReader = (block: Fields, conversation: Conversation) => boolean;

export function readContent(content: unknown, voice: Voice, conversation: Conversation, readOwn?: BlockReader): void {
  for (const item of itemsOf(content)) {
    const words = wordsOf(item);
    const block = fieldsOf(item);
    if (words !== undefined) conversation.say(voice, words);
    else if (readOwn?.(block, conversation) || THOUGHT.has(block.type)) continue;
    else if (DOCUMENT.has(block.type)) conversation.say("untrusted", documentText(block));
    else if (!MEDIA.has(block.type)) readUnknown("block", item, conversation);
    else if (voice !== "assistant") conversation.say("untrusted", attachedText(block));
  }
}

/** The words of an attached text file, which clients send as a data URL. */
function attachedText(block: Fields): string {
  const url = nameOf(block.url ?? block.data ?? block.file_data ?? fieldsOf(block.file).file_data);
  const header = /^data:(text\/[^,]{1,80}|application\/json[^,]{0,80});base64,/.exec(url);
  return header ? Buffer.from(url.slice(header[0].length), "base64").toString() : "";
}

/** Counts something unknown and fails closed: calls anywhere inside it are calls, and the rest is untrusted text. */
export function readUnknown(what: string, item: unknown, conversation: Conversation, type?: unknown): void {
  conversation.unknown(what, type ?? fieldsOf(item).type);
  if (!salvageCalls(item, conversation)) conversation.say("untrusted", jsonText(item));
}

const CALL_TYPE = /(call|tool.?use|invocation)$/i;
const RESULT_TYPE = /(result|output|response)$/i;
const CALL_KEY = /^(tool|function).?(calls?|use|invocation)$/i;

/** Reads whatever has the shape of a call or of a result. True when the value itself was one. */
export function salvageCalls(value: unknown, conversation: Conversation, key = ""): boolean {
  if (Array.isArray(value)) for (const item of value) salvageCalls(item, conversation, key);
  if (!isRecord(value)) return false;
  const type = nameOf(value.type);
  const id = value.call_id ?? value.tool_use_id ?? value.tool_call_id ?? value.toolCallId ?? value.toolUseId;
  if (id !== undefined && (RESULT_TYPE.test(type) || RESULT_TYPE.test(key))) {
    conversation.answer(id, { text: outputText(value.output ?? value.result ?? value.content ?? value) });
    return true;
  }
  const body = isRecord(value.function) ? value.function : value;
  const tool = nameOf(body.name ?? body.toolName ?? body.tool_name ?? body.tool ?? body.function);
  const input = body.arguments ?? body.input ?? body.args ?? body.action;
  if (tool ? input !== undefined || CALL_TYPE.test(type) || CALL_KEY.test(key) : CALL_TYPE.test(type)) {
    conversation.call({ id: id ?? value.id, tool: tool || type.replace(/_call$/, ""), input });
    return true;
  }
  for (const name in value) salvageCalls(value[name], conversation, name);
  return false;
}
