import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { writeWhole } from "../../../node/files/write.js";
import { HttpError } from "../http.js";
import { type Entry, parentOf } from "./tree.js";

const ID = "checkpoint";

interface Checkpoint {
  id: string;
  last_modified: string;
}

/** One saved copy of each file to revert to, in a tree that mirrors the workspace. */
export class Checkpoints {
  /** @param place Gives the place on disk for a workspace path. */
  constructor(private readonly place: (path: string) => string) {}

  list({ path }: Pick<Entry, "path">): Checkpoint[] {
    const copy = this.place(path);
    const stats = existsSync(copy) ? statSync(copy) : undefined;
    return stats?.isFile() ? [{ id: ID, last_modified: stats.mtime.toISOString() }] : [];
  }

  create(entry: Entry): Checkpoint | undefined {
    const content = readFileSync(entry.file);
    if (this.list(entry).length === 0) this.forget(entry);
    this.#clearWay(entry.path);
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
  forget({ path }: Pick<Entry, "path">): void {
    if (existsSync(this.place(path))) rmSync(this.place(path), { recursive: true });
  }

  /** Follows the renaming of a file or folder. */
  move(from: Entry, to: Entry): void {
    const [source, target] = [this.place(from.path), this.place(to.path)];
    // On some disks, names that differ only in case are one file.
    if (source.toLowerCase() !== target.toLowerCase()) this.forget(to);
    if (!existsSync(source)) return;
    this.#clearWay(to.path);
    mkdirSync(dirname(target), { recursive: true });
    renameSync(source, target);
  }

  /** A file may have become a folder behind the server's back, and its old checkpoint must not block a save. */
  #clearWay(path: string): void {
    for (let above = parentOf(path); above !== ""; above = parentOf(above)) {
      if (this.list({ path: above }).length > 0) this.forget({ path: above });
    }
  }

  #expect(entry: Entry, id: string): void {
    if (this.list(entry)[0]?.id !== id) throw new HttpError(404, `${entry.path}: there is no such checkpoint`);
  }
}
