import { type Arg, withText } from "../shell/arg.js";
import type { Call } from "../shell/call.js";

const NAMES_OUTPUT =
  /^--?(?:o|out\w*|out[\w-]*|save[\w-]*|dest[\w-]*|log-?file|junit-?xml|target-dir|basetemp|coverprofile)$/i;
const GUESSED = { guessed: true };

/** The arguments of a script or a build tool. Any of them could be a file, so each is held against the rules that forbid. */
export function guessFiles(call: Call, args: readonly Arg[]): void {
  let option = "";
  for (const arg of args) {
    const equals = arg.text.indexOf("=");
    const isOption = arg.text.startsWith("-");
    const hasValue = equals > 0 && (isOption || /^\w+=/.test(arg.text));
    if (hasValue) option = arg.text.slice(0, equals);
    if (hasValue || !isOption) {
      const path = hasValue
        ? withText(arg, arg.text.slice(equals + 1).replace(/^~(?=\/)/, call.session.place.home))
        : arg;
      if (path.numeric || path.text.includes("://")) continue;
      if (NAMES_OUTPUT.test(option)) call.write(path, GUESSED);
      else call.read(path, GUESSED);
    } else if (arg.unsure !== undefined) call.unresolved(arg);
    option = isOption && !hasValue ? arg.text : "";
  }
}
