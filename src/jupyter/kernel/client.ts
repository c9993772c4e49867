import { randomUUID } from "node:crypto";
import { Dealer, Subscriber } from "zeromq";
import {
  type Channel,
  type Connection,
  createMessage,
  decode,
  endpoint,
  type JupyterMessage,
  type RequestChannel,
  sender,
} from "./wire.js";

const RETRY_MS = 50;

export type MessageListener = (channel: Channel, message: JupyterMessage) => void;

export interface KernelClient {
  send(channel: RequestChannel, message: JupyterMessage): void;
  /** Hears every channel, iopub too. Returns a function that stops listening. */
  onMessage(listener: MessageListener): () => void;
  /** Resolves once the kernel has answered on both shell and iopub. */
  answering: Promise<void>;
  close(): void;
}

/** Connects to a kernel on this machine. */
export function connect(connection: Connection): KernelClient {
  const { key } = connection;
  const options = { linger: 0, receiveHighWaterMark: 0 };
  // The kernel routes a stdin request to whoever has the shell socket's identity.
  const dealer = (routingId: string): Dealer => new Dealer({ ...options, sendHighWaterMark: 0, routingId });
  const identity = randomUUID();
  const sockets = {
    shell: dealer(identity),
    control: dealer(identity),
    stdin: dealer(identity),
    iopub: new Subscriber(options),
  };
  sockets.iopub.subscribe();

  const listeners = new Set<MessageListener>();
  const receive = async (channel: Channel): Promise<void> => {
    sockets[channel].connect(endpoint(connection, channel));
    for await (const frames of sockets[channel]) {
      const message = decode(frames, key)?.message;
      if (message) for (const listener of [...listeners]) listener(channel, message);
    }
  };
  for (const channel of ["iopub", "shell", "control", "stdin"] as const) void receive(channel);

  const senders = {
    shell: sender(sockets.shell, key),
    control: sender(sockets.control, key),
    stdin: sender(sockets.stdin, key),
  };
  const send: KernelClient["send"] = (channel, message) => void senders[channel](message);
  const onMessage: KernelClient["onMessage"] = (listener) => {
    listeners.add(listener);
    return () => void listeners.delete(listener);
  };

  // A subscriber misses whatever is published before it has joined, so ask until iopub is heard.
  let retry: NodeJS.Timeout | undefined;
  const answering = new Promise<void>((resolve) => {
    const heard = new Set<string>();
    let request: JupyterMessage;
    const ask = (): void => {
      heard.clear();
      request = createMessage("kernel_info_request");
      send("shell", request);
    };
    const stopListening = onMessage((channel, { parent_header, content }) => {
      if (parent_header.msg_id !== request.header.msg_id) return;
      if (channel === "shell") retry = setTimeout(ask, RETRY_MS);
      if (channel === "shell" || content.execution_state === "idle") heard.add(channel);
      if (heard.size < 2) return;
      clearTimeout(retry);
      stopListening();
      resolve();
    });
    ask();
  });

  const close = (): void => {
    clearTimeout(retry);
    for (const socket of Object.values(sockets)) socket.close();
  };
  return { send, onMessage, answering, close };
}
