// What the formats have in common: a role, and content that is a string or a list of typed blocks.
import { DOCUMENT, documentText, MEDIA, THOUGHT, wordsOf } from "./blocks.js";
import type { Conversation } from "./conversation.js";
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
export function voiceOf(role: unknown, conversation: Conversation): Voice {
  const voice = VOICES.get(role);
  if (!voice) conversation.unknown("role", role);
  return voice ?? "untrusted";
}

/** A format's own blocks. Returns false for one that it does not know. */
export type BlockReader = (block: Fields, conversation: Conversation) => boolean;

export function readContent(content: unknown, voice: Voice, conversation: Conversation, readOwn?: BlockReader): void {
  if (typeof content === "string") return void conversation.say(voice, content);
  for (const item of itemsOf(content)) {
    const words = wordsOf(item);
    if (words !== undefined) conversation.say(voice, words);
    else if (!readOwn?.(fieldsOf(item), conversation)) readOtherBlock(item, voice, conversation);
  }
}

function readOtherBlock(item: unknown, voice: Voice, conversation: Conversation): void {
  const block = fieldsOf(item);
  if (DOCUMENT.has(block.type)) conversation.say("untrusted", documentText(block));
  else if (MEDIA.has(block.type)) {
    if (voice !== "assistant") conversation.say("untrusted", attachedText(block));
  } else if (!THOUGHT.has(block.type)) readUnknown("block", item, conversation);
}

/** The words of an attached text file, which clients send as a data URL. */
function attachedText(block: Fields): string {
  const url = nameOf(block.url ?? block.data ?? block.file_data ?? fieldsOf(block.file).file_data);
  const header = /^data:(text\/[^,]{1,80}|application\/json[^,]{0,80});base64,/.exec(url);
  return header ? Buffer.from(url.slice(header[0].length), "base64").toString() : "";
}
