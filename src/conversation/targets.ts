import { statSync } from "node:fs";
import { posix, resolve, sep } from "node:path";
import type { Target } from "../monitor/events.js";
import type { ToolPolicy } from "../monitor/policy.js";
import { effectsOfAction, type Place } from "../permissions/index.js";

type Values = Readonly<Record<string, unknown>>;

/** What `copied` needs to know of the disk: that `a.txt` is `/project/a.txt`, and which files the agent is working on. */
export class Targets {
  /** Absolute paths. */
  readonly #worked = new Set<string>();

  /** @param cwd The place's own, as this system and the user spell it. */
  constructor(
    private readonly place: Place,
    private readonly cwd: string,
  ) {}

  of(values: Values, tool: ToolPolicy | undefined): Target[] | undefined {
    if (!tool?.effects || tool.copied.length === 0) return undefined;
    const deleted = pathsIn(values, tool.effects.delete);
    return [...new Set([...pathsIn(values, tool.effects.write), ...deleted])].map((path) => ({
      path,
      spellings: this.#spellingsOf(path),
      rewrite: (!deleted.includes(path) && this.#worked.has(resolve(this.cwd, path))) || undefined,
    }));
  }

  /** After an allowed call has succeeded. A trusted result, such as a file's size, is not what the file holds. */
  noteSuccess(values: Values, tool: ToolPolicy | undefined): void {
    const read = tool?.result === "trusted" ? [] : pathsIn(values, tool?.effects?.read);
    for (const path of [...read, ...pathsIn(values, tool?.effects?.write)]) {
      const file = resolve(this.cwd, path);
      // A call that reads several files succeeds even when some of them are missing.
      if (!this.#worked.has(file) && isFile(file)) this.#worked.add(file);
    }
  }

  #spellingsOf(given: string): string[] {
    const { cwd, root, home } = this.place;
    const effects = effectsOfAction({ tool: "write", path: given }, this.place);
    const spellings = effects
      .flatMap(({ path, via }) => [path ?? [], via ?? []].flat())
      .flatMap((path) => {
        const [fromCwd = "", fromRoot = "", fromHome = ""] = [cwd, root, home].map((from) =>
          posix.relative(from, path),
        );
        const relative = [fromCwd, fromRoot].flatMap((way) => (way === "" ? [] : [way, `./${way}`]));
        return [path, resolve(this.cwd, fromCwd), ...relative, ...(fromHome.startsWith("..") ? [] : [`~/${fromHome}`])];
      })
      .flatMap((path) => [path.replaceAll("/", sep), path.replaceAll(sep, "/")]);
    return [...new Set(spellings)].filter((path) => path !== given);
  }
}

function pathsIn(values: Values, names: readonly string[] = []): string[] {
  return names.flatMap((name) => values[name]).filter((value) => typeof value === "string");
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
