import { type Arg, concatenated, literal, withText } from "../arg.js";
import type { ProgramCall } from "../call.js";

const NAMES_OUTPUT =
  /^--?(?:o|(?:key)?out[\w-]*|save[\w-]*|dest[\w-]*|log-?file|junit-?xml|target-dir|basetemp|coverprofile)$/i;

/** Not a number, a URL, a pattern or a sentence. */
function mayBePath({ text, numeric, unsure }: Arg): boolean {
  return !numeric && (unsure !== undefined || !/:\/\/|^\/\^|^[^./\s][^/\s]*\s/.test(text));
}

/** Puts `value` wherever `mark` stands in a command's words. */
export function substituted(call: ProgramCall, command: readonly Arg[], mark: string, value: Arg): Arg[] {
  return command.map((word) => {
    const [first = "", ...rest] = word.text.split(mark);
    if (rest.length === 0 || !call.analysis.spend((word.text.length + rest.length * value.text.length) / 64))
      return word;
    return rest.reduce((left, text) => concatenated(concatenated(left, value), literal(text)), withText(word, first));
  });
}

/** The arguments of a script or a build tool. Any of them could be a file, so each is held against the rules that forbid. */
export function guessFiles(call: ProgramCall, args: readonly Arg[]): void {
  let option = "";
  for (const arg of args) {
    const equals = arg.text.indexOf("=");
    const isOption = arg.text.startsWith("-");
    const hasValue = equals > 0 && (isOption || /^\w+=/.test(arg.text));
    if (hasValue) option = arg.text.slice(0, equals);
    if (hasValue || !isOption) {
      const path = hasValue
        ? withText(arg, arg.text.slice(equals + 1).replace(/^~(?=\/)/, call.analysis.place.home))
        : arg;
      if (option === "--env-file") call.unknown("loads a file of variables");
      else if (!mayBePath(path)) option = "";
      else if (NAMES_OUTPUT.test(option)) call.write(path, { guessed: true });
      else call.mayRead(path);
    } else if (arg.unsure !== undefined) call.unresolved(arg);
    option = isOption && !hasValue ? arg.text : "";
  }
}
