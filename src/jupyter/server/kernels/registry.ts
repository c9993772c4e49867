import { existsSync, statSync } from "node:fs";
import { quoted } from "../../../core/text/printable.js";
import { KERNEL_NAME } from "../../kernel/spec.js";
import { parentOf, type Tree } from "../contents/tree.js";
import { HttpError } from "../http.js";
import { Kernel } from "./kernel.js";
import { KernelSupply } from "./supply.js";

/** Binds a notebook to its kernel. */
export interface Session {
  id: string;
  path: string;
  name: string;
  type: string;
  kernel: Kernel;
}

function found<Value>(map: Map<string, Value>, noun: string, id: string): Value {
  const value = map.get(id);
  if (value === undefined) throw new HttpError(404, `there is no ${noun} ${quoted(id)}`);
  return value;
}

/** The running kernels, and the notebooks that use them. */
export class Registry {
  readonly kernels = new Map<string, Kernel>();
  readonly sessions = new Map<string, Session>();
  readonly #supply: KernelSupply;

  constructor(
    private readonly tree: Tree,
    private readonly warn: (text: string) => void,
  ) {
    this.#supply = new KernelSupply(this.#nearestFolder("notebooks"));
  }

  kernel(id: string): Kernel {
    return found(this.kernels, "kernel", id);
  }

  session(id: string): Session {
    return found(this.sessions, "session", id);
  }

  /** @param path A notebook or a folder. The kernel runs there, and moves with its notebook at the next restart. */
  startKernel(name: string | undefined, path: string): Kernel {
    if (name && name !== KERNEL_NAME) {
      throw new HttpError(400, `there is no kernel named ${quoted(name)}; this lab has only ${quoted(KERNEL_NAME)}`);
    }
    this.tree.entry(path);
    const kernel = new Kernel({
      launch: (self) => this.#supply.take(this.#nearestFolder(this.#sessionsOf(self)[0]?.path ?? path)),
      warn: this.warn,
      onEnd: (self) => this.#forget(self),
    });
    this.kernels.set(kernel.id, kernel);
    return kernel;
  }

  /** Stops a kernel that no notebook uses any more. */
  async release(kernel: Kernel): Promise<void> {
    if (this.#sessionsOf(kernel).length === 0) await kernel.shutDown();
  }

  async close(): Promise<void> {
    await Promise.all([this.#supply.close(), ...[...this.kernels.values()].map((kernel) => kernel.shutDown())]);
  }

  #forget(kernel: Kernel): void {
    this.kernels.delete(kernel.id);
    for (const { id } of this.#sessionsOf(kernel)) this.sessions.delete(id);
  }

  #sessionsOf(kernel: Kernel): Session[] {
    return [...this.sessions.values()].filter((session) => session.kernel === kernel);
  }

  #nearestFolder(path: string): string {
    if (path === "") return this.tree.root;
    const file = this.tree.find(path)?.file;
    return file && existsSync(file) && statSync(file).isDirectory() ? file : this.#nearestFolder(parentOf(path));
  }
}
