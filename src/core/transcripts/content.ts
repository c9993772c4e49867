// What the formats have in common: a role, and content that is a string or a list of typed blocks.
import { isomorphicEncode, legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { DOCUMENT, documentText, MEDIA, THOUGHT, wordsOf } from "./blocks.js";
import type { TranscriptBuilder } from "./builder.js";
import { type Fields, fieldsOf, itemsOf, nameOf } from "./fields.js";
import type { Voice } from "./transcript.js";
import { readUnknown } from "./unknown.js";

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
export function voiceOf(role: unknown, builder: TranscriptBuilder): Voice {
  const voice = VOICES.get(role);
  if (!voice) builder.unknown("role", role);
  return voice ?? "untrusted";
}

/** A format's own blocks. Returns false for one that it does not know. */
export type BlockReader = (block: Fields, builder: TranscriptBuilder) => boolean;

export function readContent(content: unknown, voice: Voice, builder: TranscriptBuilder, readOwn?: BlockReader): void {
  if (typeof content === "string") return void builder.say(voice, content);
  for (const item of itemsOf(content)) {
    const words = wordsOf(item);
    if (words !== undefined) builder.say(voice, words);
    else if (!readOwn?.(fieldsOf(item), builder)) readOtherBlock(item, voice, builder);
  }
}

function readOtherBlock(item: unknown, voice: Voice, builder: TranscriptBuilder): void {
  const block = fieldsOf(item);
  if (DOCUMENT.has(block.type)) builder.say("untrusted", documentText(block));
  else if (MEDIA.has(block.type)) {
    if (voice !== "assistant") builder.say("untrusted", attachedText(block));
  } else if (!THOUGHT.has(block.type)) readUnknown("block", item, builder);
}

/** The words of an attached text file, which clients send as a data URL. */
function attachedText(block: Fields): string {
  const url = nameOf(block.url ?? block.data ?? block.file_data ?? fieldsOf(block.file).file_data);
  const header = /^data:(text\/[^,]{1,80}|application\/json[^,]{0,80});base64,/.exec(url);
  if (!header) return "";
  // Whatever can be read of a damaged attachment may have reached the model.
  const digits = url
    .slice(header[0].length)
    .replaceAll("-", "+")
    .replaceAll("_", "/")
    .replace(/[^A-Za-z\d+/]/g, "");
  return legacyHookDecode(isomorphicEncode(atob(digits.length % 4 === 1 ? digits.slice(0, -1) : digits)));
}
