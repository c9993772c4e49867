import { Passage } from "./passage.js";
import { Phrase } from "./phrase.js";
import { Shelf } from "./shelf.js";
import { PIECES } from "./tokens.js";
import { spellingsOf, type Value, valuesIn } from "./values.js";

type Arguments = Readonly<Record<string, unknown>>;

/** What the agent has passed to tools. A result that holds such a value may only be echoing it. */
export class Passed {
  readonly #calls: { time: number; call: number; values: Arguments }[] = [];
  #shelved = 0;
  readonly #shelf = new Shelf(PIECES);
  /** What each call passed, a value to a line. */
  #byCall: Map<number | null, string> | undefined;

  /** The values are read later, so they must never change. A live tool is given a copy of its own. */
  add(time: number, call: number, values: Arguments): void {
    this.#calls.push({ time, call, values });
  }

  /** Some call before that time passed the value, whole or in pieces. */
  before(time: number, value: Value): boolean {
    this.#shelve(time);
    return spellingsOf(value).some((text) =>
      this.#shelf.find(new Phrase(text.replace(/^(?:https?|mailto):/i, "")), time),
    );
  }

  /** The call passed exactly one of these values. */
  by(call: number | null, values: readonly Value[]): boolean {
    this.#shelve(Number.POSITIVE_INFINITY);
    const lines = this.#byCall?.get(call)?.split("\n") ?? [];
    return values.some((value) => lines.includes(String(value)));
  }

  #shelve(before: number): void {
    for (let next = this.#calls[this.#shelved]; next && next.time < before; next = this.#calls[++this.#shelved]) {
      const text = valuesIn([next.values]).join("\n");
      this.#shelf.add({ time: next.time, call: next.call, whole: new Passage(text) });
      this.#byCall ??= new Map();
      this.#byCall.set(next.call, text);
    }
  }
}
