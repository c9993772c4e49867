import { type Effect, unknownEffect } from "../effect.js";
import type { Place } from "../place.js";

export function effectsOfLine(_line: string, _place: Place): Effect[] {
  return [unknownEffect("shell lines are not analysed")];
}

export function effectsOfArgv(words: readonly string[], place: Place): Effect[] {
  return effectsOfLine(words.join(" "), place);
}
