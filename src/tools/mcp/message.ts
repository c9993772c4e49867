import { isUtf8 } from "node:buffer";
import { parseTree } from "jsonc-parser";
import { parseStrictJson } from "../../core/json/parse.js";
import { isRecord } from "../../core/json/values.js";
import { type Fields, fieldsOf } from "../../core/transcripts/fields.js";

/** One line of JSON-RPC. */
export interface Message {
  /** As it came, line feed included. */
  bytes: Buffer;
  text: string;
  fields: Fields;
  /** Its id as JSON text, with every digit of a long number. */
  id: string | undefined;
  method: string | undefined;
  params: Fields;
  /** Why another parser could read the line differently. Such a line is never relayed as it came. */
  ambiguity: string | undefined;
}

/** A batch gives a list. Undefined is for a line that is no JSON-RPC at all. */
export function parseMessage(bytes: Buffer): Message | Message[] | undefined {
  const text = bytes.toString();
  let clean: unknown;
  let value: unknown;
  try {
    clean = parseStrictJson(text, { name: "" });
    value = clean ?? JSON.parse(text);
  } catch {
    return undefined;
  }
  if (Array.isArray(value)) {
    const members = value.every(isRecord) ? rawItems(text) : [];
    const batch = members.flatMap((member) => parseMessage(Buffer.from(`${member}\n`)) ?? []);
    return batch.length > 0 ? batch : undefined;
  }
  if (!isRecord(value)) return undefined;
  const { id, method, params } = value;
  // What is both a request and a response could be relayed as the one and read as the other.
  const isResponse = "result" in value || "error" in value;
  if (isResponse ? method !== undefined : typeof method !== "string") return undefined;
  return {
    bytes,
    text,
    fields: value,
    id: id === undefined ? undefined : idText(id, () => rawMembers(text).get("id")),
    method: method as string | undefined,
    params: fieldsOf(params),
    ambiguity: clean === undefined ? "repeats a key" : ambiguityOf(bytes, text, value),
  };
}

/** The id that a cancellation names, in the form of `Message.id`. */
export function cancelledId({ text, params }: Message): string {
  return idText(params.requestId, () => rawMembers(rawMembers(text).get("params") ?? "").get("requestId"));
}

function idText(id: unknown, raw: () => string | undefined): string {
  return (typeof id === "number" && !Number.isSafeInteger(id) ? raw() : JSON.stringify(id)) ?? "null";
}

const DECISIVE_KEYS = ["id", "method", "params", "name", "arguments"];

function ambiguityOf(bytes: Buffer, text: string, fields: Fields): string | undefined {
  if (!isUtf8(bytes)) return "is not UTF-8";
  if (text.trimEnd().includes("\r")) return "holds a carriage return, where some readers end a line";
  // Go's decoder, for one, takes `Method` for `method`.
  const keys = [
    ...Object.keys(fields),
    ...(fields.method === "tools/call" ? Object.keys(fieldsOf(fields.params)) : []),
  ];
  const isVariant = (key: string): boolean =>
    !DECISIVE_KEYS.includes(key) && DECISIVE_KEYS.includes(key.toUpperCase().toLowerCase());
  return keys.some(isVariant) ? "spells a key of the protocol in another case" : undefined;
}

/** The text of each item of a JSON list. */
export function rawItems(json: string): string[] {
  return (parseTree(json)?.children ?? []).map(({ offset, length }) => json.slice(offset, offset + length));
}

/** The text of each value of a JSON object, by key. */
export function rawMembers(json: string): Map<string, string> {
  const tree = parseTree(json);
  const members = (tree?.type === "object" && tree.children) || [];
  return new Map(
    members.flatMap(({ children: [key, value] = [] }) =>
      key && value ? [[key.value as string, json.slice(value.offset, value.offset + value.length)] as const] : [],
    ),
  );
}

/** The line with some members of its `params` or `result` replaced, or removed for undefined. The rest keep their text. */
export function edited(text: string, part: "params" | "result", changes: Record<string, string | undefined>): string {
  const join = (members: Map<string, string | undefined>): string =>
    `{${[...members].flatMap(([key, raw]) => (raw === undefined ? [] : `${JSON.stringify(key)}:${raw}`)).join(",")}}`;
  const outer = rawMembers(text);
  const inner = new Map([...rawMembers(outer.get(part) ?? ""), ...Object.entries(changes)]);
  return `${join(outer.set(part, join(inner)))}\n`;
}
