// A file that is still being written must not outlast the process. signal-exit is not used for this: it also catches
// SIGXFSZ, which Node ignores, and would turn a file-size limit into a crash.
import { rmSync } from "node:fs";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;

/** Long enough for the event loop to deliver a signal that came during the work. */
const LISTEN_MS = 50;

let listening: NodeJS.Timeout | undefined;

/**
 * Does synchronous work on the file `partial`, and removes whatever is then left of it. A signal that comes meanwhile
 * takes effect afterwards.
 */
export function withPartialFile<Value>(partial: string, work: () => Value): Value {
  if (listening) clearTimeout(listening);
  else for (const signal of SIGNALS) process.prependListener(signal, passOn);
  try {
    return work();
  } finally {
    listening = setTimeout(stopListening, LISTEN_MS).unref();
    rmSync(partial, { force: true });
  }
}

function stopListening(): void {
  clearTimeout(listening);
  listening = undefined;
  for (const signal of SIGNALS) process.off(signal, passOn);
}

function passOn(signal: NodeJS.Signals): void {
  stopListening();
  if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
}
