import { resolve } from "../../permissions/paths.js";
import { type Arg, HERE, isExact, withText } from "../arg.js";
import type { Program, ProgramCall } from "../call.js";
import { GIT_CHANGES } from "./git-changes.js";
import { GIT_QUERIES } from "./git-queries.js";
import { judgeSetting } from "./git-settings.js";
import type { ParsedArgs } from "./options.js";
import { program } from "./table.js";

const SUBCOMMANDS = new Map(Object.entries({ ...GIT_QUERIES, ...GIT_CHANGES }));

export const git: Program = program(
  {
    ordered: true,
    flags: "-Pv --no-pager --no-optional-locks --literal-pathspecs --no-replace-objects",
    text: "-Cc --git-dir --work-tree",
  },
  (call, parsed) => {
    const moved = withOptions(call, parsed);
    const word = parsed.operands[0];
    if (!word) return;
    if (!isExact(word)) call.unresolved(word);
    const subcommand = SUBCOMMANDS.get(word.text);
    moved.list(HERE);
    if (subcommand) subcommand(moved.subcommand(word.text, parsed.operands.slice(1)));
    else call.runsUnfamiliarSubcommand(word);
  },
);

/** Judges the options before the subcommand, and returns the call in the folder that they lead to. */
function withOptions(call: ProgramCall, parsed: ParsedArgs): ProgramCall {
  let moved = call;
  for (const folder of parsed.values("-C")) moved = moved.within(folder);
  for (const { name, value } of parsed.options) {
    if (value && name === "-c") judgeOverride(call, value, parsed.operands);
    else if (value && name !== "-C") checkRepository(moved, value, name === "--git-dir" ? ".git" : ".");
  }
  return moved.within(parsed.value("--work-tree"));
}

/** `own` is where the option's folder is in the project's own repository. */
function checkRepository(call: ProgramCall, folder: Arg, own: string): void {
  call.list(folder);
  if (call.foldersAt(folder, true).some((path) => path !== resolve(call.analysis.place.root, own)))
    call.unknown("uses another repository, whose settings could run anything");
}

/** `-c key=value`. An alias that is defined and used in one command is followed. */
function judgeOverride(call: ProgramCall, setting: Arg, operands: readonly Arg[]): void {
  const equals = setting.text.indexOf("=");
  const key = equals < 0 ? setting.text : setting.text.slice(0, equals);
  const value = withText(setting, setting.text.slice(key.length + 1));
  judgeSetting(call, key, value);
  if (!/^alias\./i.test(key) || key.toLowerCase() !== `alias.${operands[0]?.text}` || value.text.startsWith("!"))
    return;
  call.run([...`git ${value.text}`.split(/\s+/).map((text) => withText(value, text)), ...operands.slice(1)]);
}
