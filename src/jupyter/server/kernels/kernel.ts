import { randomUUID } from "node:crypto";
import { messageOf } from "../../../core/text/error.js";
import { describeExit, type KernelProcess } from "../../kernel/process.js";
import { KERNEL_NAME } from "../../kernel/spec.js";
import { type Channel, createMessage, type JupyterMessage, type RequestChannel } from "../../kernel/wire.js";
import { type Client, Runs } from "./runs.js";

interface Host {
  /** A process in the notebook's folder. */
  launch(kernel: Kernel): Promise<KernelProcess>;
  warn(text: string): void;
  /** Called once, when the kernel has ended for good. */
  onEnd(kernel: Kernel): void;
}

/** A kernel as JupyterLab knows it: one id and its clients, served by a new process after each restart. */
export class Kernel {
  readonly id: string = randomUUID();
  readonly runs = new Runs();
  readonly #clients = new Map<Client, () => void>();
  /** Who awaits the reply to each request. */
  readonly #askers = new Map<string, Client>();
  /** Settles in order, so whatever waits on it keeps its order too. Undefined once the kernel has ended. */
  #current: Promise<KernelProcess | undefined>;
  #running?: KernelProcess;
  #state = "starting";
  #session?: string;
  #lastActivity = new Date();
  #failure?: string;

  constructor(private readonly host: Host) {
    this.#current = this.#launch();
  }

  get model(): object {
    return {
      id: this.id,
      name: KERNEL_NAME,
      execution_state: this.#state,
      last_activity: this.#lastActivity.toISOString(),
      connections: this.#clients.size,
    };
  }

  /** Resolves once the process answers, or throws why it does not. */
  async ready(): Promise<void> {
    if (!(await this.#current)) throw new Error(this.#failure ?? "the kernel was shut down");
  }

  /** @param hangUp Called when the kernel ends. */
  attach(client: Client, hangUp: () => void): void {
    this.#clients.set(client, hangUp);
    // A page that reloads during a long cell would otherwise not learn of it until it ends.
    if (this.#state === "busy") client("iopub", this.#status());
  }

  detach(client: Client): void {
    this.runs.detach(client);
    this.#clients.delete(client);
    for (const [request, asker] of this.#askers) if (asker === client) this.#askers.delete(request);
  }

  send(client: Client, channel: RequestChannel, message: JupyterMessage): void {
    const { resume_run: resumed } = message.metadata;
    if (typeof resumed === "string") {
      this.runs.resume(resumed, client, message.header, this.#status().header.session);
      if (this.#state === "busy") client("iopub", this.#status());
      return;
    }
    this.runs.begin(message);
    if (message.header.msg_type.endsWith("_request")) this.#askers.set(message.header.msg_id, client);
    void this.#current.then((process) => process?.send(channel, message));
  }

  interrupt(): void {
    this.#running?.interrupt();
  }

  restart(): Promise<void> {
    this.runs.forgetAll();
    return this.#replaceProcess();
  }

  #replaceProcess(): Promise<void> {
    this.#current = this.#stop().then((wasAlive) => (wasAlive ? this.#launch() : undefined));
    return this.ready();
  }

  async shutDown(): Promise<void> {
    this.#current = this.#stop().then(() => this.#end());
    await this.#current;
  }

  async #stop(): Promise<boolean> {
    const process = await this.#current;
    this.#running = undefined;
    await process?.stop();
    return process !== undefined;
  }

  async #launch(): Promise<KernelProcess | undefined> {
    this.#state = "starting";
    try {
      const process = await this.host.launch(this);
      process.onMessage((channel, message) => {
        if (process === this.#running) this.#relay(channel, message);
      });
      void process.exited.then((exit) => {
        if (process === this.#running) this.#recover(describeExit(exit));
      });
      this.#running = process;
      this.#state = "idle";
      return process;
    } catch (error) {
      this.#failure = messageOf(error);
      return this.#end();
    }
  }

  /** On this status JupyterLab tells the user that the kernel died, drops its waiting cells and reconnects. */
  #recover(cause: string): void {
    this.host.warn(`a kernel died (${cause}); starting a new one`);
    this.#announce("restarting");
    this.runs.noteDeath();
    this.#replaceProcess().catch((error) => this.host.warn(messageOf(error)));
  }

  #end(): undefined {
    if (this.#state === "dead") return;
    this.#announce("dead");
    for (const hangUp of this.#clients.values()) hangUp();
    this.host.onEnd(this);
  }

  #relay(channel: Channel, message: JupyterMessage): void {
    const { header, parent_header: parent, content } = message;
    this.#session = header.session;
    this.#lastActivity = new Date();
    this.runs.record(channel, message);
    if (channel !== "iopub") {
      this.#askers.get(parent.msg_id ?? "")?.(channel, message);
      if (channel !== "stdin") this.#askers.delete(parent.msg_id ?? "");
      return;
    }
    // Other requests are answered while a cell runs, and their "idle" does not end it.
    if (header.msg_type === "status" && parent.msg_type === "execute_request") {
      this.#state = String(content.execution_state);
    }
    for (const client of this.#clients.keys()) client(channel, message);
  }

  #announce(state: string): void {
    this.#state = state;
    for (const client of this.#clients.keys()) client("iopub", this.#status());
  }

  /** In the kernel's own session, or JupyterLab would discard the messages around it as stale. */
  #status(): JupyterMessage {
    const message = createMessage("status", { execution_state: this.#state });
    message.header.session = this.#session ?? message.header.session;
    return message;
  }
}
