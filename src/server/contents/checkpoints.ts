import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { writeWhole } from "../../input/write.js";
import { HttpError } from "../http.js";
import type { Entry } from "./tree.js";

const ID = "checkpoint";

interface Checkpoint {
  id: string;
  last_modified: string;
}

/** One saved copy of each file to revert to, in a tree that mirrors the workspace. */
export class Checkpoints {
  /** @param place Gives the place on disk for a workspace path. */
  constructor(private readonly place: (path: string) => string) {}

  list({ path }: Entry): Checkpoint[] {
    const copy = this.place(path);
    const stats = existsSync(copy) ? statSync(copy) : undefined;
    return stats?.isFile() ? [{ id: ID, last_modified: stats.mtime.toISOString() }] : [];
  }

  create(entry: Entry): Checkpoint | undefined {
    const content = readFileSync(entry.file);
    writeWhole(this.place(entry.path), content, { mode: statSync(entry.file).mode | 0o200 });
    return this.list(entry)[0];
  }

  /** The content to revert to. */
  read(entry: Entry, id: string): Buffer {
    this.#expect(entry, id);
    return readFileSync(this.place(entry.path));
  }

  delete(entry: Entry, id: string): void {
    this.#expect(entry, id);
    this.forget(entry);
  }

  /** Follows the deletion of a file or folder. */
  forget({ path }: Entry): void {
    if (existsSync(this.place(path))) rmSync(this.place(path), { recursive: true });
  }

  /** Follows the renaming of a file or folder. */
  move(from: Entry, to: Entry): void {
    const [source, target] = [this.place(from.path), this.place(to.path)];
    // On some disks, names that differ only in case are one file.
    if (source.toLowerCase() !== target.toLowerCase()) this.forget(to);
    if (!existsSync(source)) return;
    mkdirSync(dirname(target), { recursive: true });
    renameSync(source, target);
  }

  #expect(entry: Entry, id: string): void {
    if (this.list(entry)[0]?.id !== id) throw new HttpError(404, `${entry.path}: there is no such checkpoint`);
  }
}
