import { parseJsonLines } from "../../core/json/lines.js";
import type { JudgeAction } from "../../core/shell/action.js";
import { InputError } from "../../core/text/error.js";
import { readText, sourceName } from "../../node/files/read.js";
import { checkAction } from "./judge.js";

/** The actions in a JSON Lines file. The faults of all its lines are reported together. */
export function readActions(path: string): JudgeAction[] {
  const name = sourceName(path);
  const text = readText(path);
  if (/^\s*\[/.test(text))
    throw new InputError(`${name}: this is a JSON list; put each action on a line of its own, with no brackets`);
  const faults: string[] = [];
  const actions = parseJsonLines(text, name).flatMap(({ value, line }) => {
    try {
      checkAction(value, `${name}:${line}`);
      return value;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      faults.push(error.message);
      return [];
    }
  });
  if (faults.length > 0) throw new InputError(faults);
  return actions;
}
