import { mkdirSync, readdirSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "../../../node/digest.js";
import { jupyterJson, type Output } from "../../notebook/nbformat.js";

const REMEMBERED = 10_000;

/**
 * Remembers, by digest, the outputs that this user produced or chose to trust. JupyterLab shows SVG and runs scripts
 * only in those. The record is outside every workspace, so nothing that a notebook says about itself can add to it.
 */
export class TrustedOutputs {
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    this.#forgetOldest();
  }

  add(outputs: Output[]): void {
    if (!this.has(outputs)) writeFileSync(this.#marker(outputs), "");
  }

  has(outputs: Output[]): boolean {
    if (outputs.length === 0) return true;
    try {
      const now = new Date();
      utimesSync(this.#marker(outputs), now, now);
      return true;
    } catch {
      return false;
    }
  }

  /** An empty file for each digest lets several servers share the record. Its date is when it was last needed. */
  #marker(outputs: Output[]): string {
    return join(this.#folder, sha256(jupyterJson(outputs)));
  }

  #forgetOldest(): void {
    const markers = readdirSync(this.#folder).map((name) => join(this.#folder, name));
    if (markers.length <= REMEMBERED) return;
    const dated = markers.map((file) => ({ file, used: statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0 }));
    for (const { file } of dated.sort((a, b) => b.used - a.used).slice(REMEMBERED)) rmSync(file, { force: true });
  }
}
