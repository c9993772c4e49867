// The words in which the tables of programs are written.
import { type Arg, HERE } from "../shell/arg.js";
import type { Call, Program } from "../shell/call.js";
import { words } from "../words.js";
import { OptionParser, type Parsed, type Usage } from "./options.js";
import { type Role, use } from "./roles.js";

/** A program whose options follow `usage`. `act` says what it does with its operands. */
export function program(usage: Usage, act: (call: Call, parsed: Parsed) => void): Program {
  // Built on first use: the hook starts afresh for each line, and meets few programs.
  let parser: OptionParser | undefined;
  return (call) => {
    parser ??= new OptionParser(usage);
    act(call, parser.parse(call));
  };
}

/** A program whose operands have these roles, in order. The last role goes to all that remain. */
export function operands(usage: Usage, ...roles: [Role, ...Role[]]): Program {
  return program(usage, (call, parsed) => {
    let index = 0;
    for (const operand of parsed.operands) use(call, roles[Math.min(index++, roles.length - 1)] as Role, operand);
  });
}

/** The operands, or the working directory when there are none. */
export function orHere(paths: readonly Arg[]): readonly Arg[] {
  return paths.length > 0 ? paths : [HERE];
}

/** Gives several programs one description. */
export function each(names: string, described: Program): Record<string, Program> {
  return Object.fromEntries(words(names).map((name) => [name, described]));
}
