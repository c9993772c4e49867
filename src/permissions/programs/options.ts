import { quoted } from "../../input/printable.js";
import { appended, NONE, sliceFrom } from "../lists.js";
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

/** A lone `-` is an operand. */
export function isOption(text: string): boolean {
  return text.length > 1 && text.charCodeAt(0) === DASH;
}

function isPlainOperand({ text, unsure }: Arg): boolean {
  return unsure === undefined && !isOption(text);
}

const DASH = 0x2d;
const MOST_OPTIONS = 100;

type Kind = Role | "flags" | "attached" | "unsafe";

/** The words of a call, sorted into options and operands. */
export class Parsed {
  operands: readonly Arg[] = NONE;
  options: Given[] = NONE;
  /** How many operands came before `--`. */
  beforeDashes: number | undefined;

  has(...names: string[]): boolean {
    const { options } = this;
    for (let index = 0; index < options.length; index++)
      if (isAmong((options[index] as Given).name, names)) return true;
    return false;
  }

  values(...names: string[]): readonly Arg[] {
    let values: Arg[] = NONE;
    for (let index = 0; index < this.options.length; index++) {
      const { name, value } = this.options[index] as Given;
      if (value !== undefined && isAmong(name, names)) values = appended(values, value);
    }
    return values;
  }

  /** The last one given, which is the one that counts. */
  value(...names: string[]): Arg | undefined {
    for (let index = this.options.length - 1; index >= 0; index--) {
      const { name, value } = this.options[index] as Given;
      if (value !== undefined && isAmong(name, names)) return value;
    }
    return undefined;
  }
}

/** An option as one call gave it. */
interface Given {
  name: string;
  value: Arg | undefined;
}

/** `includes` leaves the compiled code, which costs more than the search. */
function isAmong(name: string, names: readonly string[]): boolean {
  for (let index = 0; index < names.length; index++) if (names[index] === name) return true;
  return false;
}

/** An option under its full name. One that the program's usage does not list has no kind. */
interface Option {
  name: string;
  kind: Kind | undefined;
  /** It could write or run something. */
  isUnsafe: boolean;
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
        const option = { name: interned(name), kind: kind as Kind, isUnsafe: kind === "unsafe" };
        this.byName.set(name, option);
        if (name.length === 2) this.byLetter[name.charCodeAt(1)] = option;
      }
    }
  }

  parse(call: Call): Parsed {
    const parsed = new Parsed();
    const { args } = call;
    // Plain operands at the end need no look, and where there is nothing else, no copy.
    let tail = args.length;
    while (tail > 0 && isPlainOperand(args[tail - 1] as Arg)) tail--;
    let operands: Arg[] | undefined;
    let index = 0;
    for (; index < tail; index++) {
      const arg = args[index] as Arg;
      const { text } = arg;
      if (!isOption(text)) {
        // A word that is not known could be any option.
        if (arg.unsure !== undefined && !arg.numeric && (arg.splits || text[0] === GAP)) call.unresolved(arg);
        if (this.isOrdered) break;
        operands = appended(operands, arg);
      } else if (text === "--") {
        parsed.beforeDashes = operands?.length ?? 0;
        index++;
        break;
      } else {
        const isLong = text[1] === "-";
        if (arg.splits || (arg.glob && !text.includes("="))) call.unresolved(arg);
        if (isLong ? this.long(call, parsed, arg, args[index + 1]) : this.cluster(call, parsed, arg, args[index + 1]))
          index++;
      }
    }
    const rest = sliceFrom(args, index);
    parsed.operands = operands ? [...operands, ...rest] : rest;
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
    return first ?? this.unlisted(written);
  }

  private unlisted(name: string): Option {
    return { name, kind: undefined, isUnsafe: !this.isOpen || name.includes(GAP) };
  }

  private short(code: number): Option {
    let option = this.byLetter[code];
    if (option !== undefined) return option;
    option = this.unlisted(interned(`-${String.fromCharCode(code)}`));
    if (code < this.byLetter.length) this.byLetter[code] = option;
    return option;
  }

  private cluster(call: Call, parsed: Parsed, arg: Arg, next: Arg | undefined): boolean {
    const { text } = arg;
    for (let at = 1; at < text.length; at++) {
      const option = this.short(text.charCodeAt(at));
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
    { name, kind, isUnsafe }: Option,
    attached: Arg | undefined,
    next: Arg | undefined,
  ): boolean {
    const takesValue = kind !== undefined && kind !== "flags" && kind !== "unsafe" && kind !== "attached";
    const value = attached ?? (takesValue ? next : undefined);
    if (parsed.options.length < MOST_OPTIONS) parsed.options = appended(parsed.options, { name, value });
    else call.unknown("has more options than the judge follows");
    if (isUnsafe) {
      call.unknown(`has the option ${quoted(name.replaceAll(GAP, "…"))}, which could write or run something`);
    }
    if (value && takesValue) use(call, kind, value);
    else if (value && kind === undefined) call.mayRead(value);
    return takesValue && attached === undefined;
  }
}

/** The shell leaves the `~` of `--file=~/x` alone, but some programs do not. */
function attachedValue(call: Call, arg: Arg, start: number): Arg {
  const text = arg.text.slice(start);
  const value = withText(arg, text.startsWith("~/") ? call.session.place.home + text.slice(1) : text);
  return value.glob ? revised(value, { glob: false }) : value;
}
