import { type Arg, GAP } from "./arg.js";

/** One command as it was given. The calls that go on to its subcommands share it. */
export interface Invocation {
  /** As an effect holds it. */
  readonly command: string;
  /** The program and its subcommand, as far as they have been worked out. */
  program?: string | undefined;
  /** One of its effects is a `run`. */
  hasRun?: boolean;
}

/** Any program, with any words. */
export const ANY_COMMAND = "* **";

const LONGEST_WORD = 256;
const LONGEST_COMMAND = 2048;

/** The words with spaces between, in the form that `Effect.command` describes. */
export function commandText(args: readonly Arg[]): string {
  let text = "";
  for (const [index, arg] of args.entries()) {
    if (text.length > LONGEST_COMMAND) return `${text} **`;
    const word = shortened(withWildcards(arg), index === 0);
    text += `${index === 0 ? "" : " "}${word}${arg.splits ? " **" : ""}`;
  }
  return text;
}

function withWildcards({ text, guessed, numeric, recursive }: Arg): string {
  if (guessed && !numeric) return "*";
  return text.replaceAll(GAP, numeric ? "[0-9]*" : "*") + (recursive ? "*" : "");
}

/**
 * No word of a rule is long or holds white space. Of such a word only the option or the program's name is kept,
 * because a part of a secret could not be masked in a log.
 */
function shortened(word: string, isProgram: boolean): string {
  if (word.length <= LONGEST_WORD && !/\s/.test(word)) return word;
  const name = word.slice(word.lastIndexOf("/") + 1);
  if (isProgram) return name === word ? "…" : `…/${shortened(name, true)}`;
  const option = /^--[\w-]{1,40}=|^-[a-z]{1,4}/i.exec(word)?.[0];
  return /\s/.test(word) ? `${option ?? ""}…` : `${option ?? word[0]}*`;
}
