import { setImmediate as nextTurn } from "node:timers/promises";
import { Publisher, Reply, Router, type Socket } from "zeromq";
import {
  type Connection,
  createMessage,
  decode,
  endpoint,
  type JupyterMessage,
  type Ports,
  type Send,
  sender,
} from "./wire.js";

const LINGER_MS = 200;

export interface Request {
  message: JupyterMessage;
  reply(content: JupyterMessage["content"], metadata?: JupyterMessage["metadata"]): Promise<void>;
}

export interface KernelSockets {
  ports: Ports;
  publish: Send;
  listen(channel: "shell" | "control", onRequest: (request: Request) => void): Promise<void>;
  close(): Promise<void>;
}

/** Binds all of a kernel's sockets. Reading one before it is bound can leave it deaf for good. */
export async function bindSockets(connection: Connection): Promise<KernelSockets> {
  const { key, signature_scheme } = connection;
  if (signature_scheme !== "hmac-sha256") throw new Error(`the signature scheme ${signature_scheme} is not supported`);
  // Past its high-water mark, a socket would drop a slow client's output.
  const options = { linger: LINGER_MS, sendHighWaterMark: 0 };
  const sockets = {
    shell: new Router(options),
    control: new Router(options),
    stdin: new Router(options),
    iopub: new Publisher(options),
    hb: new Reply(options),
  };
  const bind = async ([name, socket]: [string, Socket]): Promise<[string, number]> => {
    await socket.bind(endpoint(connection, name as keyof typeof sockets));
    return [`${name}_port`, Number(/\d+$/.exec(socket.lastEndpoint ?? ""))];
  };
  const ports = Object.fromEntries(await Promise.all(Object.entries(sockets).map(bind))) as Ports;
  void echo(sockets.hb);

  return {
    ports,
    publish: sender(sockets.iopub, key),
    async listen(channel, onRequest) {
      const send = sender(sockets[channel], key);
      for await (const frames of sockets[channel]) {
        const received = decode(frames, key);
        if (!received) continue;
        const { message, route } = received;
        const type = message.header.msg_type.replace(/_request$/, "_reply");
        onRequest({
          message,
          reply: (content, metadata = {}) => send({ ...createMessage(type, content, message.header), metadata }, route),
        });
      }
    },
    async close() {
      for (const socket of Object.values(sockets)) socket.close();
      // Closing settles each pending read, and that too must happen before the thread ends.
      await nextTurn();
    },
  };
}

async function echo(heartbeat: Reply): Promise<void> {
  for await (const frames of heartbeat) await heartbeat.send(frames);
}
