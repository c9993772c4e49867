import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";

/** A short key that is equal for equal JSON, so that remembering a record does not keep its text. */
export function digestOf(...parts: unknown[]): string {
  return bytesToHex(sha256(utf8ToBytes(JSON.stringify(parts))));
}

/** Tells what a log has said before. */
export class Repeats {
  readonly #seen = new Set<string>();

  /** True from the second time that it is given the same values. */
  isRepeat(...parts: unknown[]): boolean {
    return this.#seen.size === this.#seen.add(digestOf(...parts)).size;
  }
}
