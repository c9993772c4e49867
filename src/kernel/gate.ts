/** A promise cannot be cancelled. Instead, cell code that was waiting when the gate shut is never resumed. */
export interface Gate {
  value(awaited: unknown): Promise<unknown>;
  each(items: AsyncIterable<unknown>): AsyncIterable<unknown>;
  shut(): void;
}

const KEY = "boundary-lab.gate";

/** How compiled cells refer to the gate. */
export const GATE_EXPRESSION = `globalThis[Symbol.for("${KEY}")]`;

export function installGate(): Gate {
  let timesShut = 0;
  const passage = (entered: number): unknown => entered !== timesShut && new Promise(() => {});
  const gate: Gate = {
    value(awaited) {
      const entered = timesShut;
      return Promise.resolve(awaited).finally(() => passage(entered));
    },
    async *each(items) {
      const entered = timesShut;
      for await (const item of items) {
        await passage(entered);
        yield item;
      }
    },
    shut: () => void timesShut++,
  };
  Object.assign(globalThis, { [Symbol.for(KEY)]: gate });
  return gate;
}
