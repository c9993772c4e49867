import { type Effect, TOUCHES_NO_FILE, unknownEffect } from "../permissions/effect.js";
import { MAX_COMMAND_BYTES } from "../text/limits.js";
import { Analysis } from "./analysis.js";
import { literal } from "./arg.js";
import { ProgramCall } from "./call.js";
import { fileEffect } from "./file-effects.js";
import { ANY_COMMAND } from "./invocation.js";
import type { Place } from "./place.js";
import { initialState } from "./state.js";
import { INTERPRETER } from "./walk.js";

/** What a shell line would do. It never throws: whatever goes wrong is an unknown effect. */
export function effectsOfLine(line: string, place: Place): Effect[] {
  if (isTooLong(line))
    return [unknownEffect("the command is longer than the limit of 1 MiB"), bareCommand(ANY_COMMAND, undefined, place)];
  return collect(line, undefined, place);
}

/** What a program would do when started with these words, with no shell in between. */
export function effectsOfArgv(words: readonly string[], place: Place): Effect[] {
  const line = words.join(" ");
  if (isTooLong(line)) return effectsOfLine(line, place);
  return collect(line, words, place);
}

export function isTooLong(line: string): boolean {
  return new TextEncoder().encode(line).length > MAX_COMMAND_BYTES;
}

function collect(line: string, words: readonly string[] | undefined, place: Place): Effect[] {
  const analysis = new Analysis(place, INTERPRETER);
  // A zero byte cuts a line short, and a carriage return hides part of it from whoever reads it.
  if (/\0|\r(?!\n)/.test(line)) analysis.unknown("the line holds a control character");
  const state = initialState([place.cwd]);
  try {
    if (words) new ProgramCall(analysis, state, undefined, []).run(words.map(literal));
    else INTERPRETER.line(line.replaceAll("\0", ""), { analysis, state, stdin: undefined });
  } catch (error) {
    // The parser can run out of stack on a line that is built for it.
    if (!(error instanceof RangeError)) throw error;
    analysis.unknown("the line is nested too deeply to judge");
    analysis.skipsCode();
  }
  const commands = [...analysis.bareCommands].map(([command, program]) => bareCommand(command, program, place));
  const effects = [...withoutRepeatedUnknowns(analysis.effects), ...commands];
  if (!analysis.hasCommandWithoutEffect && effects.some(({ guessed }) => !guessed)) return effects;
  // A command such as `echo hi` is judged as the least that can be done in a project, which is to look at it.
  return [...effects, { ...fileEffect("read", ".", { namesOnly: true }, place.root, place), note: TOUCHES_NO_FILE }];
}

/** It is marked as a guess, so it can meet a rule that forbids the program, and needs none that allows it. */
function bareCommand(command: string, program: string | undefined, { home }: Place): Effect {
  return { kind: "run", guessed: true, program, command, home };
}

/** `cat "$F"` is reported once, as a read. Either effect alone would leave the line unmatched. */
function withoutRepeatedUnknowns(effects: readonly Effect[]): Effect[] {
  const certain = effects.filter(({ kind, guessed }) => kind !== "unknown" && !guessed);
  const reported = new Set(certain.map(({ unresolved }) => unresolved));
  return effects.filter(({ kind, unresolved }) => {
    if (kind !== "unknown") return true;
    const isNew = !reported.has(unresolved);
    reported.add(unresolved);
    return isNew;
  });
}
