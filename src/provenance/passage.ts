import { unescaped } from "./escapes.js";
import { type Form, formOf } from "./tokens.js";

/** Most text is ASCII in which no escape can start. */
const NOT_PLAIN = /[^\t-$'-[\]-~]/;
const MAY_DECODE_FURTHER = /\\|%[\da-f]{2}|&#?\w+;/;

/** A piece of text, and the forms in which it is searched. They are worked out when first needed. */
export class Passage {
  #forms: Form[] | undefined;
  #lower: string | undefined;
  #mayHideText: boolean | undefined;

  /** @param isLiteral It is a value, not prose, so what looks like an escape in it is none. */
  constructor(
    readonly written: string,
    private readonly isLiteral: boolean = false,
  ) {}

  get forms(): readonly Form[] {
    if (!this.#forms && !NOT_PLAIN.test(this.written)) {
      this.#forms = [{ text: this.written, lower: this.#lower ?? this.written.toLowerCase() }];
    } else if (!this.#forms) {
      const decoded = this.isLiteral ? this.written : unescaped(this.written);
      // A backslash may be an escape, or part of a Windows path, so both readings are kept.
      this.#forms = decoded === this.written ? [formOf(decoded)] : [formOf(decoded), formOf(this.written)];
    }
    return this.#forms;
  }

  /** False only when no field parsed out of this text can hold all of these lower-case needles. */
  mayHold(needles: readonly string[]): boolean {
    this.#lower ??= this.written.toLowerCase();
    // Decoding the whole would be wasted when its fields are about to be parsed.
    if (needles.every((needle) => this.#lower?.includes(needle))) return true;
    const { forms } = this;
    this.#mayHideText ??= MAY_DECODE_FURTHER.test(forms[0]?.lower ?? "");
    const holds = (needle: string): boolean => forms.some(({ lower }) => lower.includes(needle));
    return this.#mayHideText || needles.every(holds);
  }
}

/** Something that entered the conversation. */
export interface Reading {
  /** Its place in the order of everything that the ledger has noted. */
  time: number;
  /** The call whose result it is, or null. */
  call: number | null;
  whole: Passage;
  /** For a structured result: the fields to search instead of the whole. */
  fields?: () => readonly Passage[];
}
