/** The names in a table that is written with spaces between them. */
export function words(text: string): string[] {
  return text.trim().split(/\s+/);
}

/** The same text as the engine's one copy of it, which a property's name always is. Such copies compare at once. */
export function interned<Text extends string>(text: Text): Text {
  return Object.keys({ [text]: true })[0] as Text;
}
