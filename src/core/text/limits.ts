/** The largest JSON document, or line of JSON Lines, that is read. */
export const MAX_DOCUMENT_BYTES = 256 * 1024 * 1024;

/** The deepest nesting of lists and objects. */
export const MAX_DEPTH = 200;

/** The longest shell command that is judged. */
export const MAX_COMMAND_BYTES = 1024 * 1024;

/** The most text, in characters, that a log may have for one conversation. */
export const MAX_CONVERSATION_TEXT = 2 * 1024 ** 3;

export const MORE_MEMORY = "to give Node more memory, set NODE_OPTIONS=--max-old-space-size=MEGABYTES";

/** "2 GiB", "256 MiB". */
export function describeSize(bytes: number): string {
  const power = [3, 2, 1].find((each) => bytes >= 1024 ** each) ?? 0;
  return `${Number((bytes / 1024 ** power).toPrecision(3))} ${["bytes", "KiB", "MiB", "GiB"][power]}`;
}
