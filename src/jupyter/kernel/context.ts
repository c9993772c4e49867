// What a cell's script calls as it runs.
import { types } from "node:util";
import type { AwaitBarrier } from "./await-barrier.js";

/** A script's name for its context. It gains underscores if the cell's own text holds it. */
export const CONTEXT_NAME = "$cell";

/** A name in the cell, and the export that it stands for. Without one, it stands for the whole module. */
export type ImportBinding = [name: string, exported?: string];

type Names = Record<string, unknown>;

export interface CellContext {
  /** A getter and a setter for each top-level name of every cell. */
  shared: Names;
  /** A getter for each of this cell's imports. */
  imported: Names;
  barrier: AwaitBarrier;
  share(accessors: Names): void;
  import(specifier: string, bindings: ImportBinding[]): void;
  importLater(specifier: string): Promise<Names>;
  show(value: unknown): void;
}

/** One run of one cell. */
export interface CellRun {
  contextFor(require: (specifier: string) => Names): CellContext;
  /** The value of its last expression. */
  value?: unknown;
  /** Gives the names that it declared again their earlier meaning. */
  undo(): void;
}

export function createCellRun(shared: Names, barrier: AwaitBarrier): CellRun {
  const replaced: PropertyDescriptorMap = Object.create(null);
  const imported: Names = {};

  function define(name: string, accessor: PropertyDescriptor): void {
    const earlier = Object.getOwnPropertyDescriptor(shared, name);
    if (earlier) replaced[name] ??= earlier;
    Object.defineProperty(shared, name, { get: accessor.get, set: accessor.set, configurable: true });
  }

  const run: CellRun = {
    contextFor: (require) => ({
      shared,
      imported,
      barrier,
      share(accessors) {
        for (const entry of Object.entries(Object.getOwnPropertyDescriptors(accessors))) define(...entry);
      },
      import(specifier, bindings) {
        const module = asNamespace(require(specifier));
        for (const [name, exported] of bindings) {
          const accessor = { get: () => (exported === undefined ? module : module[exported]) };
          Object.defineProperty(imported, name, accessor);
          define(name, accessor);
        }
      },
      importLater: (specifier) => Promise.resolve().then(() => asNamespace(require(specifier))),
      show(value) {
        run.value = value;
      },
    }),
    undo: () => void Object.defineProperties(shared, replaced),
  };
  return run;
}

/** A CommonJS module is its own default export. */
function asNamespace(module: Names): Names {
  if (module?.__esModule || types.isModuleNamespaceObject(module)) return module;
  const namespace: Names = {};
  for (const name in module)
    Object.defineProperty(namespace, name, { enumerable: true, configurable: true, get: () => module[name] });
  return Object.defineProperty(namespace, "default", { enumerable: true, value: module });
}

/** A message of V8's that quotes a script, as the cell was written. */
export function withoutContext(message: string): string {
  return message.replace(/\(0 ?, \$cell_*\.(?:shared|imported)\.([^)]+)\)|\$cell_*\.(?:shared|imported)\./g, "$1");
}
