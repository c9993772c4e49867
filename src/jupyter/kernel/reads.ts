import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

let paths: Set<string> | undefined;

/** The absolute paths that this process has tried to read since the last call. The first call starts the record. */
export function filesReadSinceLastCall(): string[] {
  if (!paths) {
    for (const name of ["open", "openSync", "readFile", "readFileSync"]) observe(fs, name);
    for (const name of ["open", "readFile"]) observe(fs.promises, name);
    syncBuiltinESMExports();
  }
  const found = [...(paths ?? [])];
  paths = new Set();
  return found;
}

function observe(owner: object, name: string): void {
  const apply = (original: (...args: unknown[]) => unknown, self: unknown, args: unknown[]): unknown => {
    const [path, flags] = args;
    if (!name.startsWith("open") || opensForReading(flags)) {
      if (typeof path === "string" || Buffer.isBuffer(path)) paths?.add(resolve(path.toString()));
      else if (path instanceof URL && path.protocol === "file:") paths?.add(fileURLToPath(path));
    }
    return original.apply(self, args);
  };
  Reflect.set(owner, name, new Proxy(Reflect.get(owner, name), { apply }));
}

function opensForReading(flags: unknown): boolean {
  if (typeof flags === "number") return (flags & fs.constants.O_WRONLY) === 0;
  return typeof flags !== "string" || flags.includes("r");
}
