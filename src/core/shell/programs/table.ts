// The words in which the tables of programs are written.
import { type Arg, HERE } from "../arg.js";
import type { Program, ProgramCall } from "../call.js";
import { splitNames } from "../names.js";
import {
  applyRole,
  type OptionKinds,
  OptionParser,
  optionKinds,
  type ParsedArgs,
  type Role,
  type Usage,
} from "./options.js";

/** A program whose options follow `usage`. `act` says what it does with its operands. */
export function program(usage: Usage, act: (call: ProgramCall, parsed: ParsedArgs) => void): Program {
  // Built on first use: the hook starts afresh for each line, and meets few programs.
  let kinds: OptionKinds | undefined;
  return (call) => {
    kinds ??= optionKinds(usage);
    act(call, new OptionParser(usage, kinds, call).parse());
  };
}

/** A program whose operands have these roles, in order. The last role goes to all that remain. */
export function operands(usage: Usage, ...roles: [Role, ...Role[]]): Program {
  return program(usage, (call, parsed) => {
    for (const [index, operand] of parsed.operands.entries())
      applyRole(call, roles[index] ?? roles.at(-1) ?? roles[0], operand);
  });
}

/** The operands, or the working directory when there are none. */
export function orHere(paths: readonly Arg[]): readonly Arg[] {
  return paths.length > 0 ? paths : [HERE];
}

/** Gives several programs one description. */
export function each(names: string, described: Program): Record<string, Program> {
  return Object.fromEntries(splitNames(names).map((name) => [name, described]));
}
