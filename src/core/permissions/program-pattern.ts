// A rule's `program` against the command that an effect comes from.
import { type Effect, isUnknownSubcommand } from "./effect.js";
import { baseName, resolve } from "./paths.js";
import type { Cover } from "./pattern.js";
import { hasWildcard, matchesName } from "./wildcards.js";

/** A program in a rule, such as `git reset --hard`. */
export interface ProgramPattern {
  name: string;
  args: readonly string[];
}

/** Where a system keeps its programs. `./tools/cat` is not `cat`. */
export const IN_SYSTEM_FOLDER: RegExp = /^(?:\/usr(?:\/local)?|\/opt\/(?:homebrew|local))?\/s?bin\/(?=[^/]*$)/;

/** `python3.12`, `python.exe` and `/usr/bin/python3` are all `python`. */
export function programName(written: string): string {
  const name = written.replace(IN_SYSTEM_FOLDER, "");
  if (name.includes("/")) return name.replace(/^\.\/(?=[^/]+\/)/, "");
  return name.replace(/\.exe$/, "").replace(/(?<=^(?:python|pip))[\d.]+$|(?<=^node)js$/, "");
}

export function parseProgram(written: string): ProgramPattern {
  const [name = "", ...args] = written.trim().split(/\s+/);
  return { name: programName(name), args };
}

export function programText({ name, args }: ProgramPattern): string {
  return [name, ...args].join(" ");
}

/** For each pattern. An allow rule covers a command only if it surely is the one named, and others if it may be. */
export function programCovers(patterns: readonly ProgramPattern[], effect: Effect, allows: boolean): Cover[] {
  const withHome = (word: string): string =>
    `${word}/`.startsWith("~/") ? (effect.home ?? "~") + word.slice(1) : word;
  const names = [effect.command, effect.program].flatMap((text) => text?.split(" ", 1) ?? []).map(programName);
  return patterns.map((written) => {
    const name = withHome(written.name);
    const byName = names.includes(name) ? "all" : allows ? "none" : otherNameCover(name, names, effect);
    if (byName === "none") return "none";
    const pattern = { name, args: written.args.map(withHome) };
    if (namesProgram(pattern, effect) || startsCommand(pattern, effect)) return "all";
    if (allows) return "none";
    if (hasArgs(pattern, effect, (word, wanted) => word === wanted)) return byName;
    return hasArgs(pattern, effect, matchesName) ? "some" : "none";
  });
}

/** The judge knows which subcommand a familiar program runs, whatever options come before it. */
export function namesProgram(pattern: ProgramPattern, effect: Effect): boolean {
  if (effect.program === undefined || isUnknownSubcommand(effect)) return false;
  return `${effect.program.replace(/^[^ ]+/, programName)} `.startsWith(`${programText(pattern)} `);
}

function wordsOf({ command, program = "" }: Effect): string[] {
  return (command ?? program).split(" ");
}

/** A word further on is not sure to mean the same: `node evil.js --test` is not `node --test`. */
function startsCommand({ name, args }: ProgramPattern, effect: Effect): boolean {
  // A bare name does not stand for what its program goes on to run, as `python -m pytest` does.
  if (!effect.command || (args.length === 0 && !name.includes("/"))) return false;
  // `make test clean` has an effect for each target, and `make test` names only one of them.
  const subcommand = effect.program?.split(" ").slice(1).at(-1);
  if (subcommand !== undefined && !args.includes(subcommand)) return false;

  const [first = "", ...words] = wordsOf(effect);
  if (programName(first) !== name) return false;
  const given = words.filter((word) => !/^--[\w-]+=/.test(word) || args.includes(word));
  const flagsAt = args.findLastIndex((arg) => !isFlag(arg)) + 1;
  if (args.slice(0, flagsAt).some((arg, index) => given[index] !== arg)) return false;

  // The last flags may come in any order or bundle, up to the first other word, which could take one as its value.
  const wanted = args.slice(flagsAt).flatMap(unbundled);
  const flags = given.slice(flagsAt).map(unbundled);
  const end = flags.findIndex((bundle) => !bundle.every((flag) => wanted.includes(flag)));
  return wanted.every((flag) => flags.slice(0, end < 0 ? undefined : end).some((bundle) => bundle.includes(flag)));
}

function isFlag(word: string): boolean {
  return /^-./.test(word) && word !== "--";
}

/** `-rf` is `-r` and `-f`. A letter that comes back, as in `-delete`, shows that it is one word. */
function unbundled(word: string): string[] {
  const isBundle = /^-[a-z\d]+$/i.test(word) && !/(.)(?!\1).+\1/.test(word);
  return isBundle ? [...word.slice(1)].map((letter) => `-${letter}`) : [word];
}

/** Some disks do not tell `RM` from `rm`. */
function fileName(path: string): string {
  return programName(baseName(path).toLowerCase());
}

/** A program may also be run as a script, from another folder, or by a name that is not resolved. */
function otherNameCover(name: string, spellings: readonly string[], effect: Effect): Cover {
  const scripts = [effect.path ?? [], effect.via ?? []].flat();
  const isPath = name.includes("/");
  if (isPath && scripts.includes(resolve(effect.root ?? "/", name))) return "all";
  // `./test` is one file of the project, and no other of that name.
  const isUnresolved = effect.unresolved !== undefined || spellings.some(hasWildcard);
  if (isPath && !name.startsWith("/") && !isUnresolved) return "none";
  return [...spellings, ...scripts].some((path) => matchesName(fileName(path), fileName(name))) ? "some" : "none";
}

/** Whether a word of the command is, or may be, the one that is wanted. */
type Compare = (word: string, wanted: string) => boolean;

/** A subcommand has its place. Every other word may be anywhere, even after `--`, which some programs pass on. */
function hasArgs({ name, args }: ProgramPattern, effect: Effect, is: Compare): boolean {
  const all = wordsOf(effect);
  // The program may be the script or the module that an interpreter is given.
  const words = all.slice(
    Math.max(
      all.findIndex((word) => fileName(word) === fileName(name)),
      0,
    ) + 1,
  );
  return args.every((arg, index) => {
    if (index === 0 && /^[a-z][\w:-]*$/i.test(arg)) return subcommandsOf(words, effect).some((word) => is(word, arg));
    if (!isFlag(arg)) return hasOperand(all, arg, is);
    const [flag = "", value] = arg.split(/=(.*)/);
    return hasFlag(words, flag, is) && (!value || hasOperand(words, value, is));
  });
}

/** Each word that may be the subcommand. In `kubectl -n prod delete`, nothing says whether `-n` takes a value. */
function subcommandsOf(words: readonly string[], { program = "", unfamiliar }: Effect): string[] {
  const [, known, script] = unfamiliar ? [] : program.replaceAll("\0", "*").split(" ");
  const isWritten = known !== undefined && words.includes(known);
  // `yarn deploy` is known as `yarn run deploy`.
  const found = [known ?? [], isWritten ? [] : (script ?? [])].flat();
  for (const [index, word] of words.entries()) {
    if (/^[-+]/.test(word)) continue;
    if (word === known) break;
    if (!isWritten || word === "**" || !hasWildcard(word)) found.push(word);
    if (!/^[-*][^=]*$/.test(words[index - 1] ?? "") && !hasWildcard(word)) break;
  }
  return found;
}

/** Flags that mean the same to nearly every program. */
const SYNONYMS = [
  ["-f", "--force"],
  ["-r", "-R", "--recursive"],
];

function hasFlag(words: readonly string[], flag: string, is: Compare): boolean {
  const has = (one: string): boolean =>
    (SYNONYMS.find((group) => group.includes(one)) ?? [one]).some((name) =>
      words.some((word) => givesFlag(word.replace(/=.*/, ""), name, is)),
    );
  // `-XPOST` is also `-X POST`.
  return has(flag) || unbundled(flag).every(has) || (has(flag.slice(0, 2)) && words.includes(flag.slice(2)));
}

function givesFlag(word: string, flag: string, is: Compare): boolean {
  const name = flag.replace(/^--?/, "");
  const bundle = /^-(?!-)\w*/.exec(word)?.[0] ?? "-";
  if (flag.length === 2) return bundle.slice(1).includes(name) || is(word, bundle + name);
  const isAbbreviation = /^--./.test(word) && `--${name}`.startsWith(word);
  return isAbbreviation || is(word, `--${name}`) || is(word, `-${name}`);
}

/** On its own or as an option's value, and a path with or without its `./` and its last `/`. */
function hasOperand(words: readonly string[], operand: string, is: Compare): boolean {
  const tidy = (text: string): string => text.toLowerCase().replace(/^\.\/(?=.)|(?<=.)\/$/g, "");
  const readings = (word: string): string[] => [word, word.replace(/^-[^=]*=|^-\w|\/\*$/, "")];
  return words.flatMap(readings).some((word) => is(tidy(word), tidy(operand)));
}
