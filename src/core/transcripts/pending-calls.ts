import type { CallEntry } from "./transcript.js";

/** Calls that wait for a result, oldest first under each key. A lookup costs the same however many there are. */
export class PendingCalls {
  readonly #queues = new Map<string, { turn: number; calls: CallEntry[]; next: number }>();

  /** A key that is used again in a later turn no longer finds the earlier turn's calls. */
  add(key: string, call: CallEntry, turn = 0): void {
    const queue = this.#queues.get(key);
    if (queue?.turn === turn) queue.calls.push(call);
    else this.#queues.set(key, { turn, calls: [call], next: 0 });
  }

  has(key: string): boolean {
    return this.#queues.has(key);
  }

  /** @param taken Calls that no longer wait, though they have no result yet. */
  oldest(key: string, taken?: ReadonlySet<CallEntry>): CallEntry | undefined {
    const queue = this.#queues.get(key);
    for (; queue && queue.next < queue.calls.length; queue.next++) {
      const call = queue.calls[queue.next] as CallEntry;
      if (call.executed === null && !taken?.has(call)) return call;
    }
    return undefined;
  }
}
