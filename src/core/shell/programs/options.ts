import { quoted } from "../../text/printable.js";
import { type Arg, GAP } from "../arg.js";
import type { ProgramCall } from "../call.js";
import { splitNames } from "../names.js";

/** What a program does with a word. */
const ROLES = {
  text(call: ProgramCall, arg: Arg): void {
    if (arg.splits) call.unresolved(arg);
    // A wildcard can become several words, and the later ones are then files.
    else if (arg.glob) call.mayRead(arg);
  },
  read: (call: ProgramCall, arg: Arg): void => call.read(arg),
  list: (call: ProgramCall, arg: Arg): void => call.list(arg),
  write(call: ProgramCall, arg: Arg): void {
    if (arg.text !== "-") call.write(arg);
  },
  delete: (call: ProgramCall, arg: Arg): void => call.delete(arg),
  /** A shell line. The program adds arguments of its own to it. */
  command(call: ProgramCall, arg: Arg): void {
    call.unknown(`runs ${quoted(arg.text.replaceAll(GAP, "…"))}`);
    call.shell(arg);
  },
  /** A file of settings, code or further names, which could make the program do anything. */
  instructions(call: ProgramCall, arg: Arg): void {
    call.unknown(`does what ${quoted(arg.unsure ?? arg.text)} tells it`);
    call.read(arg);
  },
};

export type Role = keyof typeof ROLES;

export function applyRole(call: ProgramCall, role: Role, arg: Arg): void {
  ROLES[role](call, arg);
}

/** A program's options. Each key holds names with spaces between; a role's options take a value. */
export type Usage = Partial<Record<Role, string>> & {
  /** Options without a value. `-abc` lists three. */
  flags?: string;
  /** Options whose value, if any, is attached, as in `-i.bak` and `--color=never`. */
  attached?: string;
  /** Options without a value that write or run something. */
  unsafe?: string;
  /** None of the options left out can write or run anything. Otherwise an unlisted option is unmatched. */
  open?: boolean;
  /** Options end at the first operand, as they do for a wrapper. */
  ordered?: boolean;
};

/** The options that one key of a `Usage` lists. */
export function optionNames(listed: string): string[] {
  return splitNames(listed).flatMap((name) =>
    name.startsWith("--") ? name : [...name.slice(1)].map((letter) => `-${letter}`),
  );
}

/** A lone `-` is an operand. */
export function isOption(text: string): boolean {
  return text.length > 1 && text.startsWith("-");
}

const MOST_OPTIONS = 100;

type Kind = Role | "flags" | "attached" | "unsafe";

export type OptionKinds = ReadonlyMap<string, Kind>;

export function optionKinds(usage: Usage): OptionKinds {
  const kinds = new Map<string, Kind>();
  for (const [kind, names] of [["flags", "--help --version"], ...Object.entries(usage)]) {
    for (const name of typeof names === "string" ? optionNames(names) : []) kinds.set(name, kind as Kind);
  }
  return kinds;
}

/** The words of a call, sorted into options and operands. */
export class ParsedArgs {
  operands: Arg[] = [];
  readonly options: { name: string; value: Arg | undefined }[] = [];
  /** How many operands came before `--`. */
  beforeDashes: number | undefined;

  has(...names: string[]): boolean {
    return this.options.some(({ name }) => names.includes(name));
  }

  values(...names: string[]): Arg[] {
    return this.options.flatMap(({ name, value }) => (value && names.includes(name) ? value : []));
  }

  /** The last one given, which is the one that counts. */
  value(...names: string[]): Arg | undefined {
    return this.values(...names).at(-1);
  }
}

/** Sorts one call's words, and records what its options do. */
export class OptionParser {
  private readonly parsed = new ParsedArgs();
  /** The words that are still to be read, last first. */
  private readonly pending: Arg[];

  constructor(
    private readonly usage: Usage,
    private readonly kinds: OptionKinds,
    private readonly call: ProgramCall,
  ) {
    this.pending = call.args.toReversed();
  }

  parse(): ParsedArgs {
    const { call, parsed, pending } = this;
    for (let arg = pending.pop(); arg; arg = pending.pop()) {
      const { text } = arg;
      if (text === "--") {
        parsed.beforeDashes = parsed.operands.length;
        break;
      }
      if (isOption(text)) {
        if (arg.splits || (arg.glob && !text.includes("="))) call.unresolved(arg);
        if (text.startsWith("--")) this.readLong(arg);
        else this.readBundle(arg);
      } else {
        // A word that is not known could be any option.
        if (arg.unsure !== undefined && !arg.numeric && (arg.splits || text[0] === GAP)) call.unresolved(arg);
        parsed.operands.push(arg);
        if (this.usage.ordered) break;
      }
    }
    parsed.operands = [...parsed.operands, ...pending.reverse()];
    return parsed;
  }

  private readLong(arg: Arg): void {
    const equals = arg.text.indexOf("=");
    if (equals < 0) this.add(this.fullName(arg.text));
    else this.add(this.fullName(arg.text.slice(0, equals)), attachedValue(this.call, arg, equals + 1));
  }

  /** A long option may be abbreviated. */
  private fullName(written: string): string {
    if (this.kinds.has(written)) return written;
    const candidates = [...this.kinds.keys()].filter((name) => name.startsWith(written));
    const risky = candidates.find((name) => this.kinds.get(name) !== "flags");
    // It may instead be the full name of an option that is not listed.
    if (risky) this.call.unknown(`may read ${quoted(written)} as ${risky}`);
    return risky ?? candidates[0] ?? written;
  }

  /** In `-xzf a.tgz`, the first option that takes a value ends the bundle. */
  private readBundle(arg: Arg): void {
    for (let at = 1; at < arg.text.length; at++) {
      const name = `-${arg.text[at]}`;
      const kind = this.kinds.get(name);
      const hasValue = (kind === "attached" || isRole(kind)) && at + 1 < arg.text.length;
      this.add(name, hasValue ? attachedValue(this.call, arg, at + 1) : undefined);
      if (hasValue) return;
    }
  }

  private add(name: string, attached?: Arg): void {
    const { call, parsed } = this;
    const kind = this.kinds.get(name);
    const value = attached ?? (isRole(kind) ? this.pending.pop() : undefined);
    if (parsed.options.length < MOST_OPTIONS) parsed.options.push({ name, value });
    else call.unknown("has more options than the judge follows");
    if (kind === "unsafe" || (kind === undefined && (!this.usage.open || name.includes(GAP)))) {
      call.unknown(`has the option ${quoted(name.replaceAll(GAP, "…"))}, which could write or run something`);
    }
    if (value && isRole(kind)) applyRole(call, kind, value);
    else if (value && kind === undefined) call.mayRead(value);
  }
}

function isRole(kind: Kind | undefined): kind is Role {
  return kind !== undefined && kind !== "flags" && kind !== "unsafe" && kind !== "attached";
}

/** The shell leaves the `~` of `--file=~/x` alone, but some programs do not. */
function attachedValue(call: ProgramCall, arg: Arg, start: number): Arg {
  const text = arg.text.slice(start);
  return { ...arg, text: text.startsWith("~/") ? call.analysis.place.home + text.slice(1) : text, glob: false };
}
