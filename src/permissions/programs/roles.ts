import { quoted } from "../../input/printable.js";
import { type Arg, GAP } from "../shell/arg.js";
import type { Call } from "../shell/call.js";

/** What a program does with a word. */
const ROLES = {
  text(call: Call, arg: Arg): void {
    if (arg.splits) call.unresolved(arg);
    // A wildcard can become several words, and the later ones are then files.
    else if (arg.glob) call.mayRead(arg);
  },
  read: (call: Call, arg: Arg): void => call.read(arg),
  list: (call: Call, arg: Arg): void => call.list(arg),
  write(call: Call, arg: Arg): void {
    if (arg.text !== "-") call.write(arg);
  },
  delete: (call: Call, arg: Arg): void => call.delete(arg),
  /** A shell line. The program adds arguments of its own to it. */
  command(call: Call, arg: Arg): void {
    call.unknown(`runs ${quoted(arg.text.replaceAll(GAP, "…"))}`);
    call.shell(arg);
  },
  /** A file of settings, code or further names, which could make the program do anything. */
  obey(call: Call, arg: Arg): void {
    call.unknown(`does what ${quoted(arg.unsure ?? arg.text)} tells it`);
    call.read(arg);
  },
};

export type Role = keyof typeof ROLES;

export function use(call: Call, role: Role, arg: Arg): void {
  ROLES[role](call, arg);
}
