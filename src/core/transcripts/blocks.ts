// Content blocks as every format spells them, and a tool's output as plain text.
import { isRecord } from "../json/values.js";
import type { CallResult } from "./builder.js";
import { decoded, type Fields, fieldsOf, itemsOf, jsonText, nameOf, setOf } from "./fields.js";

const TEXT = setOf("text input_text output_text summary_text refusal");
export const THOUGHT = setOf("thinking redacted_thinking reasoning redacted-reasoning");
export const MEDIA = setOf(`image image_url input_image image-data image-url audio input_audio output_audio video media
  file input_file file-data file-url computer_screenshot encrypted_content blob uri`);
export const DOCUMENT = setOf("document search_result resource resource_link");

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
  return blocks
    .filter((block) => !MEDIA.has(block.type))
    .map((block) => wordsOf(block) ?? documentText(block))
    .join("\n");
}

/** Like `outputText`, and also unwraps an MCP result, which some logs hold whole or as JSON text. */
export function outcomeOf(output: unknown): CallResult {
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
const TEXT_KEYS = setOf(`type text content annotations citations logprobs cache_control providerOptions _meta source
  tool_name`);
const PAYLOADS = ["data", "source", "image", "image_url", "file_id", "file_data", "file_url", "encrypted_content"];

function isContentBlock(block: unknown): block is Fields {
  if (!isRecord(block) || block.type === undefined) return false;
  if (MEDIA.has(block.type)) return !("id" in block || "name" in block) && PAYLOADS.some((key) => key in block);
  if (DOCUMENT.has(block.type)) return "source" in block || "resource" in block || "uri" in block;
  return wordsOf(block) !== undefined && Object.keys(block).every((key) => TEXT_KEYS.has(key));
}

export function documentText(block: Fields): string {
  const source = fieldsOf(block.source);
  if (source.type === "base64") return nameOf(block.title);
  return source.type === "text" ? jsonText(source.data) : jsonText(block);
}
