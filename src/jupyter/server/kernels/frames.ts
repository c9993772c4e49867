// Kernel messages on a WebSocket: https://jupyter-server.readthedocs.io/en/latest/developers/websocket-protocols.html
import { isRecord } from "../../../core/json/values.js";
import type { Channel, JupyterMessage, RequestChannel } from "../../kernel/wire.js";

/** A count, then the offset of each part and of the end, then the parts. A client that asks for no protocol gets JSON. */
export const BINARY_PROTOCOL = "v1.kernel.websocket.jupyter.org";
const WORD = 8;

export function encodeFrame(protocol: string, channel: Channel, message: JupyterMessage): Buffer | string {
  const { header, parent_header, metadata, content, buffers = [] } = message;
  if (protocol !== BINARY_PROTOCOL) {
    return JSON.stringify({ ...message, buffers: [], channel, msg_id: header.msg_id, msg_type: header.msg_type });
  }
  const texts = [channel, ...[header, parent_header, metadata, content].map((part) => JSON.stringify(part))];
  const parts = [...texts.map((text) => Buffer.from(text)), ...buffers];
  const table = Buffer.alloc(WORD * (parts.length + 2));
  const words = [parts.length + 1, table.length];
  for (const part of parts) words.push((words.at(-1) ?? 0) + part.length);
  for (const [index, word] of words.entries()) table.writeBigUInt64LE(BigInt(word), WORD * index);
  return Buffer.concat([table, ...parts]);
}

function splitBinary(frame: Buffer): Record<string, unknown> {
  const word = (index: number): number => Number(frame.readBigUInt64LE(WORD * index));
  const parts: Buffer[] = [];
  for (let index = 1; index < word(0); index++) parts.push(frame.subarray(word(index), word(index + 1)));
  const [header, parent_header, metadata, content] = parts.slice(1, 5).map((part) => JSON.parse(part.toString()));
  return { channel: parts[0]?.toString(), header, parent_header, metadata, content, buffers: parts.slice(5) };
}

/** Throws unless the frame holds a request. */
export function decodeFrame(protocol: string, frame: Buffer): { channel: RequestChannel; message: JupyterMessage } {
  const fields = protocol === BINARY_PROTOCOL ? splitBinary(frame) : { ...JSON.parse(frame.toString()), buffers: [] };
  const { channel = "shell", header, parent_header = {}, metadata = {}, content, buffers } = fields;
  const hasHeader = typeof header?.msg_id === "string" && typeof header.msg_type === "string";
  if (!["shell", "control", "stdin"].includes(channel) || !hasHeader || !isRecord(content) || !isRecord(metadata)) {
    throw new Error("not a kernel request");
  }
  return { channel, message: { header, parent_header, metadata, content, buffers } };
}
