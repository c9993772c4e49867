// Paths start at a result's root. `*` is any item or key, a last `~` means the keys themselves, and a path that ends
// at a list means the list's scalars.
import { remembered } from "../input/remembered.js";

type Steps = readonly string[];

/** One place in a result, as the steps that are left of each path that leads there. */
export class Position {
  readonly isTrusted: boolean;
  readonly trustsKeys: boolean;
  /** Where each key that a path names leads, once it has been taken. */
  readonly #named = new Map<string, Position | null>();
  #anyKey: Position | undefined;
  #anyItem: Position | undefined;

  constructor(private readonly paths: readonly Steps[]) {
    this.isTrusted = paths.some((steps) => steps.length === 0);
    this.trustsKeys = paths.some(([step]) => step === "~");
    for (const [step] of paths) if (step !== undefined && step !== "*" && step !== "~") this.#named.set(step, null);
  }

  atKey(key: string): Position {
    const named = this.#named.get(key);
    if (named === undefined) {
      this.#anyKey ??= this.#after("*", false);
      return this.#anyKey;
    }
    if (named === null) this.#named.set(key, this.#after(key, false));
    return named ?? this.atKey(key);
  }

  atItem(index: number): Position {
    if (this.#named.size > 0 && this.#named.has(String(index))) return this.#after(String(index), true);
    this.#anyItem ??= this.#after("*", true);
    return this.#anyItem;
  }

  #after(key: string, isList: boolean): Position {
    const onward = this.paths.filter(([step]) => (step === undefined ? isList : step === "*" || step === key));
    return new Position(onward.map((steps) => steps.slice(1)));
  }
}

/** A step that need not stand in the text as it is: a wildcard, an index, or a key that may be escaped. */
const UNNAMED = /^\d+$|[^\w -]/;

/** A policy has few paths, and holds them to many results. Only the paths are kept here, and no value. */
const namesByPath = new Map<string, Steps>();
const roots = new Map<string, Position>();

/** False for a path that names a key which the text does not hold. */
export function mayLead(path: string, text: string): boolean {
  const names = remembered(namesByPath, path, (kept) => kept.split(".").filter((step) => !UNNAMED.test(step)));
  return names.every((name) => text.includes(name));
}

export function rootOf(paths: readonly string[]): Position {
  const stepsIn = (json: string): Steps[] => JSON.parse(json).map((path: string) => path.split("."));
  return remembered(roots, JSON.stringify(paths), (json) => new Position(stepsIn(json)));
}
