/** The names in a table that is written with spaces between them. */
export function splitNames(text: string): string[] {
  return text.trim().split(/\s+/);
}
