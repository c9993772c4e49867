// Control characters steer a terminal, and bidirectional marks reorder what a person reads.
const UNPRINTABLE =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
  /[\0-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ufffe\uffff]|\p{Surrogate}/gu;

/** Text that is safe in a terminal and in XML: control characters become escapes. Tabs and newlines stay. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Like `printable`, on one line and cut to `limit` characters, so that it cannot pose as other output. */
export function oneLine(text: string, limit: number = Number.POSITIVE_INFINITY): string {
  const kept = text.length > limit ? `${text.slice(0, limit - 1).replace(/\p{Surrogate}$/u, "")}…` : text;
  return printable(kept).replaceAll("\n", "\\n").replaceAll("\t", "\\t");
}

/** A name or value as a message shows it. */
export function quoted(text: string): string {
  return `"${oneLine(text, 80).replaceAll('"', '\\"')}"`;
}

/** JSON that parses to the same value and is safe to print. */
export function printableJson(value: unknown, indent?: number): string {
  return printable(JSON.stringify(value, null, indent));
}

/** Text as HTML or SVG content, or as the value of a quoted attribute. */
export function escapeHtml(text: string): string {
  return printable(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** "1 call", "2 calls". */
export function counted(count: number, noun: string, plural: string = `${noun}s`): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${count === 1 ? noun : plural}`;
}

/** "a", "a or b", "a, b or c". */
export function listed(items: readonly string[], conjunction: "and" | "or"): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}
