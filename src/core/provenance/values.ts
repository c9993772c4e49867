import { isRecord } from "../json/values.js";

type Arguments = Readonly<Record<string, unknown>>;

/** A value that can be traced. A number stays one because text may spell it in several ways. */
export type Value = string | number;

/**
 * What an argument's name in a policy stands for. `attendees.*.email` reaches inside, and `*` is any item or key.
 * Where a call has another shape than the path expects, whatever stands there is taken, so that a shape hides nothing.
 */
export function argumentsAt(values: Arguments, name: string): unknown[] {
  const named = Object.hasOwn(values, name) ? [values[name]] : [];
  if (name !== "*" && !name.includes(".")) return named;
  const [first = "", ...steps] = name.split(".");
  let nodes = first === "*" ? Object.values(values) : Object.hasOwn(values, first) ? [values[first]] : [];
  for (const step of steps) nodes = nodes.flatMap((node) => stepInto(node, step));
  return [...named, ...nodes];
}

function stepInto(node: unknown, step: string): unknown[] {
  if (typeof node !== "object" || node === null) return [node];
  if (step === "*") return Object.values(node);
  if (Object.hasOwn(node, step)) return [(node as Arguments)[step]];
  if (!Array.isArray(node)) return Object.keys(node).filter((key) => !FIELD_NAME.test(key));
  return /^\d+$/.test(step) ? [] : node.flatMap((item) => (isRecord(item) ? stepInto(item, step) : [item]));
}

const FIELD_NAME = /^[a-z_$][\w$-]*$/i;

/** Every value inside these, at any depth. A key counts where it is data: `{ "bob@example.com": "rw" }`. */
export function valuesIn(roots: readonly unknown[]): Value[] {
  const values: Value[] = [];
  const pending = new Set<unknown>();
  for (const root of roots) pending.add(typeof root === "boolean" ? String(root) : root);
  for (const node of pending) {
    if (typeof node === "string") {
      if (node.trim() !== "") values.push(node);
    } else if (typeof node === "number") values.push(node);
    else if (typeof node === "bigint") values.push(String(node));
    else if (Array.isArray(node) || node instanceof Set || node instanceof Map)
      for (const item of node) pending.add(item);
    else if (isRecord(node)) addChildren(node, pending);
  }
  return values;
}

function addChildren(record: Arguments, pending: Set<unknown>): void {
  if (typeof record.toJSON === "function") return void pending.add(record.toJSON());
  const children = Object.values(record);
  const isSetOfKeys = children.every((child) => typeof child === "boolean");
  for (const key of Object.keys(record)) if (isSetOfKeys || !FIELD_NAME.test(key)) pending.add(key);
  for (const child of children) pending.add(child);
}

/** The ways in which text may spell a value: 1100 is also 1,100.00, but never 01100, and a string is only itself. */
export function spellingsOf(value: Value): string[] {
  if (typeof value === "string") return [value];
  const [, whole, fraction = ""] = /^(-?\d+)(?:\.(\d+))?$/.exec(String(value)) ?? [];
  if (whole === undefined) return [String(value)];
  const endings = [0, 1, 2].map((digits) => fraction.padEnd(digits, "0")).map((digits) => digits && `.${digits}`);
  const wholes = [whole, whole.replace(/\B(?=(\d{3})+$)/g, ",")];
  return [...new Set(wholes.flatMap((digits) => endings.map((ending) => digits + ending)))];
}

const ADDRESS = /^[^\s@<>]+@[^\s@<>]+$/;
const NAMED_ADDRESS = /^[^@<>]*<([^\s@<>]+@[^\s@<>]+)>$/;

/** The recipients in `Bob <bob@example.com>, eve@example.com`. A link, a path or a number is never taken apart. */
export function membersOf(list: string): string[] {
  if (/[/\\:]/.test(list) || !/[\s,;<]/.test(list)) return [list];
  const members = list.split(/[;\r\n]|(?<!\d),|,(?!\d)/).flatMap((part) => {
    const member = part.trim();
    const words = member.split(/\s+/);
    if (member === "") return [];
    return words.every((word) => ADDRESS.test(word)) ? words : [NAMED_ADDRESS.exec(member)?.[1] ?? member];
  });
  return members.length > 0 ? members : [list];
}
