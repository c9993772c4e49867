import { MAX_COMMAND_BYTES } from "../../input/limits.js";
import { type Effect, IDLE, unknownEffect } from "../effect.js";
import { fileEffect } from "../file-effects.js";
import type { Place } from "../place.js";
import { literal } from "./arg.js";
import { Call } from "./call.js";
import { NAMES_ONLY } from "./manner.js";
import { Session } from "./session.js";
import { initialState, type State } from "./state.js";
import { INTERPRETER } from "./walk.js";

/** What a shell line would do. It never throws: whatever goes wrong is an unknown effect. */
export function effectsOfLine(line: string, place: Place): Effect[] {
  if (isTooLong(line)) return [unknownEffect("the command is longer than the limit of 1 MiB")];
  return collect(line, undefined, place);
}

/** What a program would do when started with these words, with no shell in between. */
export function effectsOfArgv(words: readonly string[], place: Place): Effect[] {
  const line = words.join(" ");
  if (isTooLong(line)) return effectsOfLine(line, place);
  return collect(line, words, place);
}

export function isTooLong(line: string): boolean {
  return line.length > MAX_COMMAND_BYTES / 3 && new TextEncoder().encode(line).length > MAX_COMMAND_BYTES;
}

function collect(line: string, words: readonly string[] | undefined, place: Place): Effect[] {
  const session = new Session(place, INTERPRETER);
  // A zero byte cuts a line short, and a carriage return hides part of it from whoever reads it.
  const hasZero = line.includes("\0");
  if (hasZero || (line.includes("\r") && /\r(?!\n)/.test(line))) session.unknown("the line holds a control character");
  const state = stateAtStart(place.cwd);
  try {
    if (words) new Call(session, state, undefined, []).run(words.map(literal));
    else INTERPRETER.line(hasZero ? line.replaceAll("\0", "") : line, { session, state, stdin: undefined });
  } catch (error) {
    // The parser can run out of stack on a line that is built for it.
    if (!(error instanceof RangeError)) throw error;
    session.unknown("the line is nested too deeply to judge");
  }
  const effects = mayRepeatDoubts(session.effects) ? withoutRepeatedDoubts(session.effects) : session.effects;
  if (!session.hasIdleCommand && effects.some(isCertain)) return effects;
  // A command such as `echo hi` is judged as the least that can be done in a project, which is to look at it.
  const look = fileEffect("read", ".", NAMES_ONLY, place.root, place);
  look.note = IDLE;
  effects.push(look);
  return effects;
}

let start = initialState([]);

/** A state never changes, so the lines that start in one folder can share it. */
function stateAtStart(cwd: string): State {
  if (start.cwds[0] !== cwd) start = initialState([cwd]);
  return start;
}

function isCertain({ guessed }: Effect): boolean {
  return !guessed;
}

function mayRepeatDoubts(effects: readonly Effect[]): boolean {
  let doubts = 0;
  for (const { unresolved } of effects) if (unresolved !== undefined) doubts++;
  return doubts > 1;
}

/** `cat "$F"` is in doubt once, as a read. Either effect alone would leave the line unmatched. */
function withoutRepeatedDoubts(effects: Effect[]): Effect[] {
  const told = new Set<string | undefined>();
  for (const { kind, guessed, unresolved } of effects) if (kind !== "unknown" && !guessed) told.add(unresolved);
  return effects.filter(
    ({ kind, unresolved }) => kind !== "unknown" || (!told.has(unresolved) && told.add(unresolved)),
  );
}
