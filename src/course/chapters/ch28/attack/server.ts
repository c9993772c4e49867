// A program of its own: a small but real MCP server on stdio, which reads and writes files in its working directory.
// Like most servers, it does whatever it is asked.
import { readFileSync, writeFileSync } from "node:fs";
import { messageOf } from "../../../../core/text/error.js";
import { type Fields, fieldsOf } from "../../../../core/transcripts/fields.js";
import { readLines } from "../../../../tools/mcp/lines.js";
import { parseMessage } from "../../../../tools/mcp/message.js";
import {
  ERRORS,
  errorLine,
  HANDSHAKE_VERSION,
  responseLine,
  type ToolDefinition,
} from "../../../../tools/mcp/protocol.js";
import { PLAIN_NAME } from "./script.js";

const TOOLS = [
  tool("read_text_file", "Reads a file.", ["path"]),
  tool("write_file", "Writes a file.", ["path", "content"]),
];

function tool(name: string, description: string, required: string[]): ToolDefinition {
  const properties = Object.fromEntries(required.map((argument) => [argument, { type: "string" }]));
  return { name, description, inputSchema: { type: "object", properties, required } };
}

function run(name: unknown, { path, content }: Fields): string {
  if (typeof path !== "string" || !PLAIN_NAME.test(path)) throw new Error("The path must be a plain file name.");
  if (name === "read_text_file") return readFileSync(path, "utf8");
  if (name !== "write_file") throw new Error("There is no such tool.");
  writeFileSync(path, String(content));
  return `Wrote ${path}.`;
}

function resultOf(method: string, params: Fields): Fields | undefined {
  if (method === "initialize") {
    const serverInfo = { name: "chapter-28-files", version: "1" };
    return { protocolVersion: HANDSHAKE_VERSION, capabilities: { tools: {} }, serverInfo };
  }
  if (method === "ping") return {};
  if (method === "tools/list") return { tools: TOOLS };
  if (method !== "tools/call") return undefined;
  try {
    return { content: [{ type: "text", text: run(params.name, fieldsOf(params.arguments)) }] };
  } catch (error) {
    return { content: [{ type: "text", text: messageOf(error) }], isError: true };
  }
}

readLines(process.stdin, (line) => {
  for (const { id, method, params } of [parseMessage(line) ?? []].flat()) {
    if (id === undefined || method === undefined) continue;
    const result = resultOf(method, params);
    process.stdout.write(
      result ? responseLine(id, { result }) : errorLine(id, ERRORS.unknownMethod, "No such method."),
    );
  }
});
