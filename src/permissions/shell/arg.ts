/** Stands in an argument's text for a part that is known only at run time. No real argument can hold it. */
export const GAP = "\0";

const GUESSED = 1;
const SPLITS = 2;
const GLOB = 4;
const RECURSIVE = 8;
const DOWNLOADED = 16;
const NUMERIC = 32;

/** One word after expansion, or what flows through a pipe. Every word makes one, so its traits share one number. */
export class Arg {
  // Declared and not defined, because a defined field is written twice.
  declare readonly text: string;
  /** How the word was written, when its text is incomplete or only a guess. It can then forbid, but never allow. */
  declare readonly unsure: string | undefined;
  declare readonly traits: number;

  constructor(text: string, unsure: string | undefined, traits: number) {
    this.text = text;
    this.unsure = unsure;
    this.traits = traits;
  }

  /** Part of its text is only what it is likely to be, as with `${DIR:-docs}`. */
  get guessed(): boolean {
    return (this.traits & GUESSED) !== 0;
  }

  /** It is unsure and unquoted, so it may turn into several words. */
  get splits(): boolean {
    return (this.traits & SPLITS) !== 0;
  }

  /** Its wildcards are live. */
  get glob(): boolean {
    return (this.traits & GLOB) !== 0;
  }

  /** It stands for the path and for anything below it, as the results of `find` do. */
  get recursive(): boolean {
    return (this.traits & RECURSIVE) !== 0;
  }

  /** It holds something that came from the network. */
  get downloaded(): boolean {
    return (this.traits & DOWNLOADED) !== 0;
  }

  /** Whatever it holds is a number. */
  get numeric(): boolean {
    return (this.traits & NUMERIC) !== 0;
  }
}

export function literal(text: string): Arg {
  return new Arg(text, undefined, 0);
}

function switched(traits: number, trait: number, isOn: boolean | undefined): number {
  if (isOn === undefined) return traits;
  return isOn ? traits | trait : traits & ~trait;
}

export function revised(arg: Arg, changes: Partial<Omit<Arg, "guessed" | "traits">>): Arg {
  let traits = switched(arg.traits, SPLITS, changes.splits);
  traits = switched(traits, GLOB, changes.glob);
  traits = switched(traits, RECURSIVE, changes.recursive);
  traits = switched(traits, DOWNLOADED, changes.downloaded);
  traits = switched(traits, NUMERIC, changes.numeric);
  return new Arg(changes.text ?? arg.text, changes.unsure ?? arg.unsure, traits);
}

export function unknownArg(written: string, downloaded: boolean = false): Arg {
  return new Arg(GAP, written, downloaded ? DOWNLOADED : 0);
}

export const NUMBER: Arg = revised(unknownArg("a number"), { numeric: true });
export const HERE: Arg = literal(".");

/** A part of an argument, or a path made from it, which is as doubtful as the whole. */
export function withText(arg: Arg, text: string): Arg {
  return new Arg(text, arg.unsure, arg.traits);
}

/** The same text, no longer to be relied on. */
export function doubted(arg: Arg, written: string): Arg {
  return new Arg(arg.text, written, switched(arg.traits, GUESSED, arg.text !== GAP));
}

/** An unsure argument, under the spelling that an explanation should show. */
export function writtenAs(arg: Arg, written: string): Arg {
  return new Arg(arg.text, written, arg.traits);
}

/** Several arguments as one. */
export function joined(args: readonly Arg[], separator: string): Arg {
  let whole = args[0] ?? literal("");
  for (let index = 1; index < args.length; index++) whole = concatenated(whole, args[index] as Arg, separator);
  return whole;
}

export function concatenated(a: Arg, b: Arg, separator: string = ""): Arg {
  return new Arg(a.text + separator + b.text, a.unsure ?? b.unsure, (a.traits | b.traits) & ~NUMERIC);
}

/** True when the text is exactly what the program receives. */
export function isExact(arg: Arg): boolean {
  return arg.unsure === undefined && (arg.traits & (GLOB | RECURSIVE)) === 0;
}

export function holdsDownload(args: readonly Arg[]): boolean {
  return args.some(({ downloaded }) => downloaded);
}
