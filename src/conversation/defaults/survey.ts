import { isRecord } from "../../input/values.js";
import type { Transcript } from "../../transcripts/transcript.js";
import { noteShape, type Shape, shapeOf } from "./shapes.js";

/** What has been seen of one tool. */
export interface Usage {
  /** The paths of its arguments, such as `to` and `attendees.*.email`, and what their values look like. */
  arguments: Map<string, Shape>;
  /** It was called by a coding agent, whose log names a working directory. */
  isCoding: boolean;
  /** Some call's arguments were broken, or not logged. */
  unreadable: boolean;
  results: string[];
}

const DEEPEST = 4;

/** Each tool that a transcript calls, in order of first use. */
export function surveyOf({ entries, cwd }: Transcript): Map<string, Usage> {
  const isCoding = cwd !== undefined;
  const tools = new Map<string, Usage>();
  const byCall = new Map<number, Usage>();
  for (const entry of entries) {
    if (entry.kind === "call") {
      const usage = tools.get(entry.tool) ?? { arguments: new Map(), isCoding, unreadable: false, results: [] };
      tools.set(entry.tool, usage);
      byCall.set(entry.call, usage);
      if (entry.rawArguments === "broken" || entry.rawArguments === "missing") usage.unreadable = true;
      else addPaths(entry.arguments, "", 0, usage);
    } else if (entry.kind === "result" && !entry.isError) byCall.get(entry.call)?.results.push(entry.text);
  }
  return tools;
}

function addPaths(value: unknown, above: string, depth: number, usage: Usage): void {
  if (depth >= DEEPEST) return;
  if (Array.isArray(value)) {
    for (const item of value) if (typeof item === "object") addPaths(item, `${above}*.`, depth + 1, usage);
  } else if (isRecord(value)) {
    for (const key of Object.keys(value)) {
      const child = value[key];
      // A switch names nobody, and a key that is data is no name to write into a policy.
      if (typeof child === "boolean" || !(depth === 0 ? key !== "" : /^[\w$-]{1,60}$/.test(key))) continue;
      const path = above + key;
      noteShape(usage.arguments, path, shapeOf(child, usage.isCoding));
      if (typeof child === "object") addPaths(child, `${path}.`, depth + 1, usage);
    }
  }
}
