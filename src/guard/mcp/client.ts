import { oneLine } from "../../input/printable.js";
import { isRecord } from "../../input/values.js";
import { Secrets } from "../../secrets/secrets.js";
import type { Fields } from "../../transcripts/fields.js";
import { ENVELOPE_VERSION, ERRORS, HANDSHAKE_VERSION, LIST_CHANGED, lineOf, META } from "./protocol.js";
import { AnsweredError, Requests } from "./requests.js";
import { ServerProcess } from "./server-process.js";

const CLIENT_INFO = { name: "boundary-lab", version: "1" };
const KEPT_REMARKS = 10;
const mask = new Secrets().mask;

export interface ClientOptions {
  cwd?: string;
  /** For each request. The default leaves `npx` time to fetch a server. */
  seconds?: number;
  /** Some servers list a tool only to a client that could answer its requests. */
  capabilities?: Fields;
}

/** Just enough of an MCP client to list and call tools. Its errors are clauses about the server. */
export class Client {
  /** How often the server has said that its tools changed. */
  changes = 0;
  /** The last lines that the server printed outside the protocol. */
  readonly remarks: string[] = [];
  readonly #server: ServerProcess;
  readonly #requests = new Requests((line) => this.#server.send(line));
  #envelope: Fields | undefined;

  constructor(
    command: readonly string[],
    private readonly options: ClientOptions = {},
  ) {
    const onLine = (line: Buffer): void => this.#read(line.toString());
    this.#server = new ServerProcess(command, { cwd: options.cwd, onLine, onStderr: (line) => this.#remark(line) });
    this.#server.ended.then((how) => this.#requests.close(new Error(how)));
  }

  /** Tries the handshake, which most servers know, and takes a refusal to mean the newer era. */
  async connect(): Promise<void> {
    const { capabilities = {} } = this.options;
    try {
      await this.request("initialize", { protocolVersion: HANDSHAKE_VERSION, capabilities, clientInfo: CLIENT_INFO });
      this.#server.send(lineOf({ method: "notifications/initialized" }));
    } catch (error) {
      if (!(error instanceof AnsweredError)) throw error;
      this.#envelope = {
        [META.version]: ENVELOPE_VERSION,
        [META.client]: CLIENT_INFO,
        [META.capabilities]: capabilities,
      };
    }
  }

  async request(method: string, params: Fields): Promise<Fields> {
    const { seconds = 60 } = this.options;
    const signal = AbortSignal.timeout(seconds * 1000);
    try {
      return await this.#requests.send(method, { ...params, _meta: this.#envelope }, signal);
    } catch (error) {
      throw signal.aborted ? new Error(`did not answer ${method} in ${seconds} s`) : error;
    }
  }

  close(): Promise<void> {
    return this.#server.stop();
  }

  #read(line: string): void {
    let message: unknown;
    try {
      message = JSON.parse(line);
    } catch {
      this.#remark(line.trim());
    }
    if (!isRecord(message)) return;
    const { id, method } = message;
    if (method === undefined) this.#requests.take(message);
    else if (method === LIST_CHANGED) this.changes++;
    else if (id !== undefined) this.#server.send(lineOf({ id, ...replyTo(method) }));
  }

  #remark(line: string): void {
    // A stack's frames would push out the line that says what went wrong.
    if (/^\s*$|^\s+at /.test(line)) return;
    if (this.remarks.push(oneLine(mask(line), 300)) > KEPT_REMARKS) this.remarks.shift();
  }
}

function replyTo(method: unknown): Fields {
  if (method === "ping") return { result: {} };
  if (method === "roots/list") return { result: { roots: [] } };
  return { error: { code: ERRORS.unknownMethod, message: "This client only lists and calls tools." } };
}
