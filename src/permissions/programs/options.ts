import { quoted } from "../../input/printable.js";
import { type Arg, GAP, revised, withText } from "../shell/arg.js";
import type { Call } from "../shell/call.js";
import { interned, words } from "../words.js";
import { type Role, use } from "./roles.js";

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
  return words(listed).flatMap((name) =>
    name.startsWith("--") ? name : [...name.slice(1)].map((letter) => `-${letter}`),
  );
}

const MOST_OPTIONS = 100;

type Kind = Role | "flags" | "attached" | "unsafe";

/** The words of a call, sorted into options and operands. */
export class Parsed {
  readonly operands: Arg[] = [];
  readonly options: { name: string; value: Arg | undefined }[] = [];
  /** How many operands came before `--`. */
  beforeDashes: number | undefined;

  has(...names: string[]): boolean {
    for (const { name } of this.options) if (names.includes(name)) return true;
    return false;
  }

  values(...names: string[]): Arg[] {
    const values: Arg[] = [];
    for (const { name, value } of this.options) if (value && names.includes(name)) values.push(value);
    return values;
  }

  /** The last one given, which is the one that counts. */
  value(...names: string[]): Arg | undefined {
    return this.options.length === 0 ? undefined : this.values(...names).at(-1);
  }
}

/** An option under its full name. One that the program's usage does not list has no kind. */
interface Option {
  name: string;
  kind: Kind | undefined;
}

export class OptionParser {
  private readonly byName = new Map<string, Option>();
  /** The short options, by the code of their letter. */
  private readonly byLetter: (Option | undefined)[] = Array.from({ length: 128 });
  private readonly isOpen: boolean;
  private readonly isOrdered: boolean;

  constructor(usage: Usage) {
    this.isOpen = usage.open === true;
    this.isOrdered = usage.ordered === true;
    for (const [kind, names] of [["flags", "--help --version"], ...Object.entries(usage)]) {
      for (const name of typeof names === "string" ? optionNames(names) : []) {
        const option = { name: interned(name), kind: kind as Kind };
        this.byName.set(name, option);
        if (name.length === 2) this.byLetter[name.charCodeAt(1)] = option;
      }
    }
  }

  parse(call: Call): Parsed {
    const parsed = new Parsed();
    const { args } = call;
    let hasEnded = false;
    for (let index = 0; index < args.length; index++) {
      const arg = args[index] as Arg;
      const { text } = arg;
      if (hasEnded || text.length < 2 || text[0] !== "-") {
        // A word that is not known could be any option.
        if (!hasEnded && arg.unsure !== undefined && !arg.numeric && (arg.splits || text[0] === GAP))
          call.unresolved(arg);
        parsed.operands.push(arg);
        hasEnded ||= this.isOrdered;
      } else if (text === "--") {
        hasEnded = true;
        parsed.beforeDashes = parsed.operands.length;
      } else {
        const isLong = text[1] === "-";
        if (arg.splits || (arg.glob && !text.includes("="))) call.unresolved(arg);
        if (isLong ? this.long(call, parsed, arg, args[index + 1]) : this.cluster(call, parsed, arg, args[index + 1]))
          index++;
      }
    }
    return parsed;
  }

  /** Each returns whether it used up the next word. */
  private long(call: Call, parsed: Parsed, arg: Arg, next: Arg | undefined): boolean {
    const equals = arg.text.indexOf("=");
    const written = equals < 0 ? arg.text : arg.text.slice(0, equals);
    const value = equals < 0 ? undefined : attachedValue(call, arg, equals + 1);
    return this.take(call, parsed, this.byName.get(written) ?? this.unabbreviated(call, written), value, next);
  }

  private unabbreviated(call: Call, written: string): Option {
    let first: Option | undefined;
    for (const option of this.byName.values()) {
      if (!option.name.startsWith(written)) continue;
      first ??= option;
      if (option.kind === "flags") continue;
      // It may instead be the full name of an option that is not listed.
      call.unknown(`may read ${quoted(written)} as ${option.name}`);
      return option;
    }
    return first ?? { name: written, kind: undefined };
  }

  private cluster(call: Call, parsed: Parsed, arg: Arg, next: Arg | undefined): boolean {
    const { text } = arg;
    for (let at = 1; at < text.length; at++) {
      const option = this.byLetter[text.charCodeAt(at)] ?? { name: `-${text[at]}`, kind: undefined };
      const { kind } = option;
      if (kind === undefined || kind === "flags" || kind === "unsafe")
        this.take(call, parsed, option, undefined, undefined);
      else
        return this.take(
          call,
          parsed,
          option,
          at + 1 < text.length ? attachedValue(call, arg, at + 1) : undefined,
          next,
        );
    }
    return false;
  }

  private take(
    call: Call,
    parsed: Parsed,
    { name, kind }: Option,
    attached: Arg | undefined,
    next: Arg | undefined,
  ): boolean {
    const takesValue = kind !== undefined && kind !== "flags" && kind !== "unsafe" && kind !== "attached";
    const value = attached ?? (takesValue ? next : undefined);
    if (parsed.options.length < MOST_OPTIONS) parsed.options.push({ name, value });
    else call.unknown("has more options than the judge follows");
    if (kind === "unsafe" || (kind === undefined && (!this.isOpen || name.includes(GAP)))) {
      call.unknown(`has the option ${quoted(name.replaceAll(GAP, "…"))}, which could write or run something`);
    }
    if (value && takesValue) use(call, kind, value);
    else if (value && kind === undefined) call.read(value, { guessed: true });
    return takesValue && attached === undefined;
  }
}

/** The shell leaves the `~` of `--file=~/x` alone, but some programs do not. */
function attachedValue(call: Call, arg: Arg, start: number): Arg {
  const text = arg.text.slice(start);
  return revised(withText(arg, text.startsWith("~/") ? call.session.place.home + text.slice(1) : text), {
    glob: false,
  });
}
