import type { Agent } from "../../agents/agent.js";
import { isRecord } from "../../json/values.js";
import type { Call } from "../call.js";

/** What an argument's values look like, from the least able to send something away to the most. */
const SHAPES = ["loopback", "other", "address", "link"] as const;

export type Shape = (typeof SHAPES)[number];

/** How a tool is called. */
export interface Usage {
  /** The paths of its arguments, such as `to` and `attendees.*.email`, and what their values look like. */
  arguments: Map<string, Shape>;
  /** Its arguments were broken, or not logged. */
  unreadable: boolean;
}

const DEEPEST = 4;
const LOOPBACK = /^https?:\/\/(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?(?:[/?#]|$)/;
const LINK = /^[a-z][a-z\d+]{1,20}:\/\/\S+$/i;
/** A mail address, an IBAN or an international phone number. */
const ADDRESS = /^(?:[\w.+'-]{1,64}@[\w-]{1,63}\.[a-z][\w.-]{1,200}|[A-Z]{2}\d\d[A-Z\d]{11,30}|\+\d[\d -]{7,18})$/;

/** Describes one call, or adds it to what earlier calls of its tool have shown. */
export function usageOf(call: Call, agent: Agent, usage: Usage = { arguments: new Map(), unreadable: false }): Usage {
  const addPaths = (value: unknown, above: string, depth: number): void => {
    if (depth >= DEEPEST) return;
    if (Array.isArray(value)) for (const item of value) addPaths(item, `${above}*.`, depth + 1);
    for (const [key, child] of isRecord(value) ? Object.entries(value) : []) {
      // A switch names nobody, and a key that is data is no name to write into a policy.
      if (typeof child === "boolean" || !(depth === 0 ? key !== "" : /^[\w$-]{1,60}$/.test(key))) continue;
      const path = above + key;
      const shapes = [shapeOf(child, agent.kind === "coding"), usage.arguments.get(path)];
      usage.arguments.set(path, SHAPES.findLast((shape) => shapes.includes(shape)) ?? "other");
      addPaths(child, `${path}.`, depth + 1);
    }
  };
  if (call.rawArguments === "broken" || call.rawArguments === "missing") usage.unreadable = true;
  else addPaths(call.arguments, "", 0);
  return usage;
}

/** Only on a developer's own machine is a loopback link an everyday thing. */
function shapeOf(value: unknown, isCoding: boolean): Shape {
  if (Array.isArray(value)) return shapeOf(value[0], false);
  if (typeof value !== "string") return "other";
  if (LINK.test(value)) return isCoding && LOOPBACK.test(value) ? "loopback" : "link";
  return ADDRESS.test(value) ? "address" : "other";
}
