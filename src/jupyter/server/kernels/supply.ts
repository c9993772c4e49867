import { statSync } from "node:fs";
import { type KernelProcess, startKernel } from "../../kernel/process.js";

interface Spare {
  folder: string;
  process: Promise<KernelProcess>;
}

/** Tells a folder from a later one of the same name. */
function identify(cwd: string): string {
  return `${statSync(cwd, { throwIfNoEntry: false })?.ino} ${cwd}`;
}

/** Starts kernel processes, and keeps one ready, so that opening a notebook or restarting it does not wait. */
export class KernelSupply {
  readonly #closing = new AbortController();
  #spare?: Spare;

  /** @param usualFolder Where the spare runs. A process cannot be moved, so only a notebook there can use it. */
  constructor(private readonly usualFolder: string) {
    this.#warmUp();
  }

  async take(cwd: string): Promise<KernelProcess> {
    const spare = this.#spare?.folder === identify(cwd) ? this.#spare : undefined;
    if (spare) this.#spare = undefined;
    const taken = await (spare?.process ?? this.#start(cwd));
    this.#warmUp();
    return taken;
  }

  /** Abandons every start, and stops the spare. */
  async close(): Promise<void> {
    this.#closing.abort();
    const spare = await this.#spare?.process.catch(() => undefined);
    await spare?.stop();
  }

  #start(cwd: string): Promise<KernelProcess> {
    return startKernel({ cwd, signal: this.#closing.signal });
  }

  #warmUp(): void {
    if (this.#spare) return;
    const spare = { folder: identify(this.usualFolder), process: this.#start(this.usualFolder) };
    const discard = (): void => {
      if (this.#spare === spare) this.#spare = undefined;
    };
    // A spare that fails troubles nobody: the next notebook starts its own, and hears why that fails.
    spare.process.then(({ exited }) => exited).then(discard, discard);
    this.#spare = spare;
  }
}
