// The Jupyter wire protocol: https://jupyter-client.readthedocs.io/en/latest/messaging.html
import { createHmac, randomUUID, timingSafeEqual } from "node:crypto";
import type { Writable } from "zeromq";

export const PROTOCOL_VERSION = "5.3";
const DELIMITER = Buffer.from("<IDS|MSG>");

export type RequestChannel = "shell" | "control" | "stdin";
export type Channel = RequestChannel | "iopub";

export interface MessageHeader {
  msg_id: string;
  msg_type: string;
  session: string;
  username: string;
  date: string;
  version: string;
}

export interface JupyterMessage {
  header: MessageHeader;
  /** The header of the request that caused this message, or empty. */
  parent_header: Partial<MessageHeader>;
  metadata: Record<string, unknown>;
  content: Record<string, unknown>;
  buffers?: Uint8Array[];
}

export type Ports = Record<`${Channel | "hb"}_port`, number>;

/** A connection file. On tcp, port 0 lets the system choose. On ipc, `ip` is a path and each port a suffix to it. */
export interface Connection extends Ports {
  transport: "tcp" | "ipc";
  ip: string;
  key: string;
  signature_scheme: string;
}

/** The ZeroMQ address of one of a kernel's sockets. */
export function endpoint(connection: Connection, socket: Channel | "hb"): string {
  const { transport, ip, [`${socket}_port` as const]: port } = connection;
  return transport === "ipc" ? `ipc://${ip}-${port}` : `tcp://${ip}:${port || "*"}`;
}

const session = randomUUID();

export function createMessage(
  type: string,
  content: JupyterMessage["content"] = {},
  parent: Partial<MessageHeader> = {},
): JupyterMessage {
  const header = {
    msg_id: randomUUID(),
    msg_type: type,
    session,
    username: "",
    date: new Date().toISOString(),
    version: PROTOCOL_VERSION,
  };
  return { header, parent_header: parent, metadata: {}, content };
}

function sign(parts: readonly (string | Buffer)[], key: string): Buffer {
  if (key === "") return Buffer.alloc(0);
  const hmac = createHmac("sha256", key);
  for (const part of parts) hmac.update(part);
  return Buffer.from(hmac.digest("hex"));
}

/** The message in these frames and the route back to its sender; undefined unless it is whole and rightly signed. */
export function decode(frames: Buffer[], key: string): { message: JupyterMessage; route: Buffer[] } | undefined {
  const start = frames.findIndex((frame) => frame.equals(DELIMITER));
  const [signature, ...rest] = frames.slice(start + 1);
  const parts = rest.slice(0, 4);
  const expected = sign(parts, key);
  if (start < 0 || signature?.length !== expected.length || !timingSafeEqual(signature, expected)) return undefined;
  try {
    const [header, parent_header, metadata, content] = parts.map((part) => JSON.parse(part.toString()) ?? {});
    if (typeof header.msg_type !== "string" || content === undefined) return undefined;
    return {
      message: { header, parent_header, metadata, content, buffers: rest.slice(4) },
      route: frames.slice(0, start),
    };
  } catch {
    return undefined;
  }
}

/** Resolves once the message is with ZeroMQ. A message for a closed socket is dropped. */
export type Send = (message: JupyterMessage, route?: Buffer[]) => Promise<void>;

/** Signs and sends in order. A ZeroMQ socket refuses a send while an earlier one is unfinished. */
export function sender(socket: Writable, key: string): Send {
  let previous = Promise.resolve();
  return ({ header, parent_header, metadata, content, buffers = [] }, route = []) => {
    const parts = [header, parent_header, metadata, content].map((part) => JSON.stringify(part ?? {}));
    const frames = [...route, DELIMITER, sign(parts, key), ...parts, ...buffers];
    previous = previous.then(() => socket.send(frames)).catch(() => {});
    return previous;
  };
}
