import { type Channel, createMessage, type JupyterMessage, type MessageHeader } from "../../kernel/wire.js";

/** One WebSocket. */
export type Client = (channel: Channel, message: JupyterMessage) => void;

type Sent = [Channel, JupyterMessage];

interface Run {
  request: JupyterMessage;
  requested: number;
  ended?: number;
  /** What the kernel has sent about it so far. */
  sent: Sent[];
  /** The clients that resumed it, each with the request that it expects the answers to. */
  followers: Map<Client, MessageHeader>;
}

const DIED = "the kernel died while this cell was running, and its variables are gone";
const NOT_RECEIVED = "the connection broke before this cell reached the kernel, so it did not run";

/** The latest run of each of a kernel's cells, kept so that a page which reloads or reconnects misses nothing. */
export class Runs {
  /** By the id of the request, in the order in which they run. */
  readonly #runs = new Map<string, Run>();

  get models(): object[] {
    return [...this.#runs].map(([id, { request, requested, ended }]) => ({
      id,
      cell_id: request.metadata.cellId,
      code: request.content.code,
      requested,
      ended,
    }));
  }

  /** Starts a record, if this is a request to run a notebook's cell. */
  begin(request: JupyterMessage): void {
    const { cellId } = request.metadata;
    if (request.header.msg_type !== "execute_request" || typeof cellId !== "string") return;
    for (const [id, run] of this.#runs) if (run.request.metadata.cellId === cellId) this.#runs.delete(id);
    this.#runs.set(request.header.msg_id, { request, requested: Date.now(), sent: [], followers: new Map() });
  }

  record(channel: Channel, message: JupyterMessage): void {
    const run = this.#runs.get(message.parent_header.msg_id ?? "");
    if (!run) return;
    if (channel === "shell") run.ended = Date.now();
    keep(run.sent, [channel, message]);
    for (const [client, parent_header] of run.followers) client(channel, { ...message, parent_header });
  }

  /**
   * Answers `request` with all that the run `id` has produced, and with the rest as it comes.
   * @param session The kernel's, as it is now. JupyterLab discards the messages of an earlier one.
   */
  resume(id: string, client: Client, request: MessageHeader, session: string): void {
    const run = this.#runs.get(id);
    for (const [channel, message] of run?.sent ?? failure(request, "NotRun", NOT_RECEIVED)) {
      client(channel, { ...message, header: { ...message.header, session }, parent_header: request });
    }
    run?.followers.set(client, request);
  }

  detach(client: Client): void {
    for (const { followers } of this.#runs.values()) followers.delete(client);
  }

  /** Says how each unfinished run ended, since the kernel no longer can. */
  noteDeath(): void {
    for (const run of this.#runs.values()) {
      if (run.ended !== undefined) continue;
      const { header } = run.request;
      const count = run.sent.find(([, sent]) => sent.header.msg_type === "execute_input")?.[1].content.execution_count;
      run.sent.push(...(count ? failure(header, "KernelDied", DIED, count) : ending(header, { status: "aborted" })));
      run.ended = Date.now();
    }
  }

  forgetEnded(): void {
    for (const [id, { ended }] of this.#runs) if (ended !== undefined) this.#runs.delete(id);
  }

  forgetAll(): void {
    this.#runs.clear();
  }
}

/** A cell may print or redraw for hours, so its record keeps only what would still be seen. */
function keep(record: Sent[], sent: Sent): void {
  const [channel, { header, content }] = sent;
  const last = record.at(-1)?.[1];
  if (header.msg_type === "stream" && last?.header.msg_type === "stream" && last.content.name === content.name) {
    record.splice(-1, 1, [channel, { ...last, content: { ...content, text: `${last.content.text}${content.text}` } }]);
    return;
  }
  const updated = displayUpdatedBy(sent);
  const outdated = updated === undefined ? -1 : record.findLastIndex((other) => displayUpdatedBy(other) === updated);
  if (outdated >= 0) record.splice(outdated, 1);
  record.push(sent);
}

function displayUpdatedBy([, { header, content }]: Sent): unknown {
  if (header.msg_type !== "update_display_data") return undefined;
  return (content.transient as { display_id?: unknown } | undefined)?.display_id;
}

function failure(request: MessageHeader, ename: string, evalue: string, count: unknown = null): Sent[] {
  const error = { ename, evalue, traceback: [`${ename}: ${evalue}`] };
  const reply = { status: "error", execution_count: count, ...error };
  return [["iopub", createMessage("error", error, request)], ...ending(request, reply)];
}

function ending(request: MessageHeader, reply: JupyterMessage["content"]): Sent[] {
  return [
    ["shell", createMessage("execute_reply", reply, request)],
    ["iopub", createMessage("status", { execution_state: "idle" }, request)],
  ];
}
