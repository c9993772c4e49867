import { appendFileSync, renameSync, rmSync } from "node:fs";
import { fileError } from "../../../core/text/error.js";
import { partialBeside } from "../../../node/files/write.js";
import { HttpError } from "../http.js";
import type { Entry } from "./tree.js";

const FIRST = 1;
const LAST = -1;

/** Large files arrive in numbered chunks. They gather in a hidden file, so an upload that stops replaces nothing. */
export class Uploads {
  readonly #underWay = new Map<string, { partial: string; next: number }>();

  /** Returns the file that now holds the chunk. */
  receive({ path, file }: Entry, chunk: unknown, content: Buffer | string): string {
    if (chunk === FIRST) {
      this.#abandon(path);
      this.#underWay.set(path, { partial: partialBeside(file), next: FIRST });
    }
    const upload = this.#underWay.get(path);
    if (!upload || (chunk !== upload.next && chunk !== LAST)) {
      this.#abandon(path);
      throw new HttpError(400, `${path}: part of the upload is missing; upload the file again`);
    }
    try {
      appendFileSync(upload.partial, content, { flush: chunk === LAST });
      upload.next++;
      if (chunk !== LAST) return upload.partial;
      renameSync(upload.partial, file);
    } catch (error) {
      this.#abandon(path);
      throw fileError(path, error);
    }
    this.#underWay.delete(path);
    return file;
  }

  abandonAll(): void {
    for (const path of this.#underWay.keys()) this.#abandon(path);
  }

  #abandon(path: string): void {
    const upload = this.#underWay.get(path);
    if (upload) rmSync(upload.partial, { force: true });
    this.#underWay.delete(path);
  }
}
