/** A short key that is equal for equal JSON, so that remembering a record does not keep its text. */
export function digestOf(...parts: unknown[]): string {
  // Most formats need no digest, and the module takes as long to load as twenty logs do to audit.
  const { createHash } = process.getBuiltinModule("node:crypto");
  return createHash("sha256").update(JSON.stringify(parts)).digest("base64");
}

/** Tells what a log has said before. */
export class Repeats {
  readonly #seen = new Set<string>();

  /** True from the second time that it is given the same values. */
  isRepeat(...parts: unknown[]): boolean {
    return this.#seen.size === this.#seen.add(digestOf(...parts)).size;
  }
}
