/** Stands in an argument's text for a part that is known only at run time. No real argument can hold it. */
export const GAP = "\0";

/** One word after expansion, or what flows through a pipe. */
export interface Arg {
  readonly text: string;
  /** How the word was written, when its text is incomplete or only a guess. It can then forbid, but never allow. */
  readonly unsure: string | undefined;
  /** Part of its text is only what it is likely to be, as with `${DIR:-docs}`. */
  readonly guessed: boolean;
  /** It is unsure and unquoted, so it may turn into several words. */
  readonly splits: boolean;
  /** Its wildcards are live. */
  readonly glob: boolean;
  /** It stands for the path and for anything below it, as the results of `find` do. */
  readonly recursive: boolean;
  /** It holds something that came from the network. */
  readonly downloaded: boolean;
  /** Whatever it holds is a number. */
  readonly numeric: boolean;
}

export function literal(text: string): Arg {
  return {
    text,
    unsure: undefined,
    guessed: false,
    splits: false,
    glob: false,
    recursive: false,
    downloaded: false,
    numeric: false,
  };
}

/** Spelled out, because a spread would give arguments many shapes, and slow down everything that reads them. */
export function revised(arg: Arg, changes: Partial<Arg>): Arg {
  return {
    text: changes.text ?? arg.text,
    unsure: changes.unsure ?? arg.unsure,
    guessed: changes.guessed ?? arg.guessed,
    splits: changes.splits ?? arg.splits,
    glob: changes.glob ?? arg.glob,
    recursive: changes.recursive ?? arg.recursive,
    downloaded: changes.downloaded ?? arg.downloaded,
    numeric: changes.numeric ?? arg.numeric,
  };
}

export function unknownArg(written: string, downloaded: boolean = false): Arg {
  return {
    text: GAP,
    unsure: written,
    guessed: false,
    splits: false,
    glob: false,
    recursive: false,
    downloaded,
    numeric: false,
  };
}

export const NUMBER: Arg = revised(unknownArg("a number"), { numeric: true });
export const HERE: Arg = literal(".");

/** A part of an argument, or a path made from it, which is as doubtful as the whole. */
export function withText(arg: Arg, text: string): Arg {
  const { unsure, guessed, splits, glob, recursive, downloaded, numeric } = arg;
  return { text, unsure, guessed, splits, glob, recursive, downloaded, numeric };
}

/** The same text, no longer to be relied on. */
export function doubted(arg: Arg, written: string): Arg {
  const { text, splits, glob, recursive, downloaded, numeric } = arg;
  return { text, unsure: written, guessed: text !== GAP, splits, glob, recursive, downloaded, numeric };
}

/** Several arguments as one. */
export function joined(args: readonly Arg[], separator: string): Arg {
  return args.length === 0 ? literal("") : args.reduce((a, b) => concatenated(a, b, separator));
}

export function concatenated(a: Arg, b: Arg, separator: string = ""): Arg {
  return {
    text: a.text + separator + b.text,
    unsure: a.unsure ?? b.unsure,
    guessed: a.guessed || b.guessed,
    splits: a.splits || b.splits,
    glob: a.glob || b.glob,
    recursive: a.recursive || b.recursive,
    downloaded: a.downloaded || b.downloaded,
    numeric: false,
  };
}

/** True when the text is exactly what the program receives. */
export function isExact(arg: Arg): boolean {
  return arg.unsure === undefined && !arg.glob && !arg.recursive;
}

export function holdsDownload(args: readonly Arg[]): boolean {
  return args.some(({ downloaded }) => downloaded);
}
