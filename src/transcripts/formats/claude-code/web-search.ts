import { decoded, itemsOf } from "../../fields.js";

const LINKS = /^Links: (\[.*\])$/m;

/**
 * A search's result as `{links, text}`, so that a policy can name the engine's own fields.
 * Only the first list counts: the summary that follows it is written from the pages, and could hold a forged one.
 */
export function searchResult(text: string): string {
  const [line, list] = LINKS.exec(text) ?? [];
  const links = itemsOf(decoded(list));
  return JSON.stringify({ links, text: line ? text.replace(line, "") : text });
}
