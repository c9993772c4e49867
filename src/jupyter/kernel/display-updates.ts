// An update replaces what its display showed, so skipping all but the latest loses nothing.
const PAUSE_MS = 50;
/** Jupyter's own rate: a million characters a second. */
const CHARACTERS_PER_MS = 1000;

export interface DisplayUpdates {
  /** Sends the update now, or holds it until the page has had time for those before it. */
  offer(id: string, json: string): void;
  /** Sends all that are held. */
  flush(): void;
}

export function paceUpdates(send: (json: string) => void): DisplayUpdates {
  const held = new Map<string, string>();
  let due = 0;
  let timer: NodeJS.Timeout | undefined;

  function flush(): void {
    clearTimeout(timer);
    timer = undefined;
    if (held.size === 0) return;
    due = performance.now();
    for (const [id, json] of held) {
      send(json);
      held.delete(id);
      due += PAUSE_MS + json.length / CHARACTERS_PER_MS;
    }
  }

  return {
    flush,
    offer(id, json) {
      held.set(id, json);
      // No timer fires while a cell spins, so the clock is read here too.
      const wait = due - performance.now();
      if (wait <= 0) flush();
      else timer ??= setTimeout(flush, wait);
    },
  };
}
