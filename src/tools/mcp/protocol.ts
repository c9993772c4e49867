// The little of MCP that has to be understood. Up to 2025-11-25 a connection starts with `initialize`; from
// 2026-07-28 each request carries an envelope in its `_meta` instead.
import { isRecord } from "../../core/json/values.js";
import { type Fields, fieldsOf } from "../../core/transcripts/fields.js";

export const HANDSHAKE_VERSION = "2025-11-25";
export const ENVELOPE_VERSION = "2026-07-28";

export const META = {
  version: "io.modelcontextprotocol/protocolVersion",
  client: "io.modelcontextprotocol/clientInfo",
  capabilities: "io.modelcontextprotocol/clientCapabilities",
  subscription: "io.modelcontextprotocol/subscriptionId",
} as const;

export const LIST_CHANGED = "notifications/tools/list_changed";
export const CANCELLED = "notifications/cancelled";

export const ERRORS = { parse: -32700, invalidRequest: -32600, unknownMethod: -32601, internal: -32603 } as const;

/** A tool as its server defines it. */
export interface ToolDefinition {
  name: string;
  description?: string;
  inputSchema: Record<string, unknown>;
  annotations?: Record<string, unknown>;
}

export function isToolDefinition(value: unknown): value is ToolDefinition {
  return isRecord(value) && typeof value.name === "string";
}

/** The envelope of a request of the newer era, or undefined for one of the older. */
export function envelopeOf(params: Fields): Fields | undefined {
  const meta = fieldsOf(params._meta);
  if (meta[META.version] === undefined) return undefined;
  return Object.fromEntries([META.version, META.client, META.capabilities].map((key) => [key, meta[key]]));
}

export function lineOf(message: Fields): string {
  return `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`;
}

/** `id` is JSON text, so that a number too long for a double goes back as it came. */
export function responseLine(id: string, body: { result: Fields } | { error: Fields }): string {
  return `{"jsonrpc":"2.0","id":${id},${JSON.stringify(body).slice(1)}\n`;
}

export function errorLine(id: string, code: number, message: string): string {
  return responseLine(id, { error: { code, message } });
}

type Send = (method: string, params: Fields) => Promise<Fields>;

const MOST_PAGES = 10_000;

/** Every page of a server's tools. An empty cursor is a cursor. */
export async function listAllTools(request: Send): Promise<ToolDefinition[]> {
  const pages: unknown[][] = [];
  const cursors = new Set<unknown>();
  for (let cursor: unknown; !cursors.has(cursor) && cursors.size < MOST_PAGES; ) {
    cursors.add(cursor);
    const { tools, nextCursor } = await request("tools/list", { cursor });
    if (!Array.isArray(tools)) throw new Error("answered tools/list without a list of tools");
    pages.push(tools);
    if (typeof nextCursor !== "string") return pages.flat().filter(isToolDefinition);
    cursor = nextCursor;
  }
  throw new Error("has a list of tools whose pages never end");
}
