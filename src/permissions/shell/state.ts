import { appended, NONE } from "../lists.js";
import { type Arg, holdsDownload, revised, unknownArg } from "./arg.js";
import { type Bindings, boundTo, rebound } from "./bindings.js";
import type { Function as FunctionNode } from "./syntax.js";

/** What is known of a shell at one point in a line. It never changes: a command makes a new one. */
export interface State {
  /** Every folder that the shell could be in, the likeliest first. Undefined is an unknown one. */
  readonly cwds: Folders;
  /**
   * How many of them are likely. The others are reached only if a `cd` fails that should not, so they can forbid a line
   * but need not allow it. Zero marks the state straight after such a failure.
   */
  readonly likely: number;
  /** Where `cd -` and `popd` lead. */
  readonly previous: Folders;
  readonly pushed: readonly Folders[];
  /** Variables set in this line. */
  readonly variables: Bindings;
  readonly functions: ReadonlyMap<string, FunctionNode>;
  /** `set -e` is on. */
  readonly exitsOnError: boolean;
}

export type Folders = readonly (string | undefined)[];

/** The state after a command succeeds, and after it fails. Undefined means that the line does not go on that way. */
export interface Flow {
  readonly ok: State | undefined;
  readonly failed: State | undefined;
}

export const UNKNOWN_FOLDER: Folders = [undefined];
export const ALL_LIKELY: number = 99;
const MOST_FOLDERS = 6;
const MOST_VARIABLES = 64;
const LONGEST_VALUE = 8192;
const NO_FUNCTIONS: State["functions"] = new Map();
const NO_FOLDERS: readonly Folders[] = [];

export function initialState(cwds: Folders): State {
  return {
    cwds,
    likely: ALL_LIKELY,
    previous: UNKNOWN_FOLDER,
    pushed: NO_FOLDERS,
    variables: NONE,
    functions: NO_FUNCTIONS,
    exitsOnError: false,
  };
}

/** The key that marks a state in which more variables were set than are tracked. */
export const UNTRACKED = "…";

/** Spelled out, because spreading a state is slow, and happens for every assignment and `cd`. */
export function changed(state: State, changes: Partial<State>): State {
  return {
    cwds: changes.cwds ?? state.cwds,
    likely: changes.likely ?? state.likely,
    previous: changes.previous ?? state.previous,
    pushed: changes.pushed ?? state.pushed,
    variables: changes.variables ?? state.variables,
    functions: changes.functions ?? state.functions,
    exitsOnError: changes.exitsOnError ?? state.exitsOnError,
  };
}

export function withVariable(state: State, name: string, values: readonly Arg[]): State {
  const { variables } = state;
  const tracked = variables.length < MOST_VARIABLES || boundTo(variables, name) !== undefined;
  if (!tracked && boundTo(variables, UNTRACKED)) return state;
  const size = values.reduce((total, { text }) => total + text.length + 1, 0);
  const kept = size > LONGEST_VALUE ? [forgotten(name, values)] : values;
  return changed(state, { variables: rebound(variables, tracked ? name : UNTRACKED, kept) });
}

function forgotten(name: string, values: readonly Arg[]): Arg {
  return revised(unknownArg(`$${name}`, holdsDownload(values)), { numeric: values.every(isNumber) });
}

export function isNumber(arg: Arg): boolean {
  return arg.numeric || (arg.unsure === undefined && /^\s*-?\d*\s*$/.test(arg.text));
}

/** What holds whichever of two ways the line went. It returns `a` itself when `b` adds nothing. */
export function merge(a: State, b: State | undefined): State;
export function merge(a: State | undefined, b: State | undefined): State | undefined;
export function merge(a: State | undefined, b: State | undefined): State | undefined {
  if (a === b || !a || !b) return a ?? b;
  const { cwds, likely } = a.cwds === b.cwds && a.likely === ALL_LIKELY ? a : mergeFolders(a, b);
  const previous = union(a.previous, b.previous);
  const pushed = a.pushed === b.pushed || a.pushed.length === 0 ? a.pushed : NO_FOLDERS;
  const variables = mergeVariables(a.variables, b.variables);
  const functions = mergeFunctions(a.functions, b.functions);
  const exitsOnError = a.exitsOnError && b.exitsOnError;
  const isInPlace = cwds === a.cwds && likely === a.likely && previous === a.previous && pushed === a.pushed;
  return isInPlace && variables === a.variables && functions === a.functions && exitsOnError === a.exitsOnError
    ? a
    : { cwds, likely, previous, pushed, variables, functions, exitsOnError };
}

function mergeFolders(a: State, b: State): Pick<State, "cwds" | "likely"> {
  const likely = union(likelyOf(a.cwds, a.likely), likelyOf(b.cwds, b.likely));
  const cwds = union(union(likely, a.cwds), b.cwds);
  return {
    cwds: cwds.length === a.cwds.length && cwds.every((cwd, index) => cwd === a.cwds[index]) ? a.cwds : cwds,
    likely: likely.length === cwds.length ? ALL_LIKELY : likely.length,
  };
}

export function likelyOf(cwds: Folders, likely: number): Folders {
  return likely >= cwds.length ? cwds : likely === 0 ? NONE : cwds.slice(0, likely);
}

function mergeFunctions(a: State["functions"], b: State["functions"]): State["functions"] {
  return a === b || [...b.keys()].every((name) => a.has(name)) ? a : new Map([...a, ...b]);
}

function union(a: Folders, b: Folders): Folders {
  if (a === b) return a;
  let added: (string | undefined)[] = NONE;
  for (const folder of b) if (!a.some((known) => known === folder)) added = appended(added, folder);
  if (added.length === 0) return a;
  if (a.length + added.length <= MOST_FOLDERS) return [...a, ...added];
  return a.includes(undefined) ? a : [...a, undefined];
}

function mergeVariables(a: Bindings, b: Bindings): Bindings {
  if (a === b) return a;
  let merged = a;
  for (const { name, values } of a) {
    const theirs = boundTo(b, name);
    if (values === theirs) continue;
    const value = forgotten(name, theirs ? [...values, ...theirs] : values);
    const old = values.length === 1 ? values[0] : undefined;
    const isSettled = old?.text === value.text && old.numeric === value.numeric && old.downloaded === value.downloaded;
    if (!isSettled) merged = rebound(merged, name, [value]);
  }
  for (const { name, values } of b) if (!boundTo(a, name)) merged = rebound(merged, name, [forgotten(name, values)]);
  return merged;
}
