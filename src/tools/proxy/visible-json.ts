import { printableJson } from "../../core/text/printable.js";

/** Indented JSON for a person to approve. Characters that a model reads and a screen does not show are escaped. */
export function visibleJson(value: unknown): string {
  return printableJson(value, 2).replace(/[\p{Cf}\p{Default_Ignorable_Code_Point}]/gu, (character) =>
    character.replace(/[\s\S]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`),
  );
}
