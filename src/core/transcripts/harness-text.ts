import type { TranscriptBuilder } from "./builder.js";
import type { Voice } from "./transcript.js";

/** Reads text under the user role, in which a harness wraps its own additions in tags. */
export type TaggedReader = (text: string, voice: Voice, builder: TranscriptBuilder) => void;

/**
 * Everything from the first opening tag to the last closing tag is the harness's, so that wrapped text cannot become
 * the user's by closing a tag early. Each list names tags, with a space between them.
 */
export function taggedReader(tags: { untrusted: string; neutral: string }): TaggedReader {
  const anyOf = (names: string): string => `(?:${names.trim().split(/\s+/).join("|")})`;
  const all = anyOf(`${tags.untrusted} ${tags.neutral}`);
  const tag = new RegExp(`<(/?)${all}(?=[\\s>])>?`, "g");
  const untrusted = new RegExp(`<${anyOf(tags.untrusted)}[\\s>]`);
  return (text, voice, builder) => {
    const found = [...text.matchAll(tag)];
    const [first, last] = [found.find(([, closes]) => !closes), found.at(-1)];
    if (!first || !last) return builder.say(voice, text);
    const end = last[1] ? last.index + last[0].length : text.length;
    const [before, wrapped, after] = [text.slice(0, first.index), text.slice(first.index, end), text.slice(end)];
    if (before.trim()) builder.say(voice, before.trim());
    builder.say(voice === "untrusted" || untrusted.test(wrapped) ? "untrusted" : "neutral", wrapped);
    if (after.trim()) builder.say(voice, after.trim());
  };
}
