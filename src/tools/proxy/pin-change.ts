import { resolve } from "node:path";
import { structuredPatch } from "diff";
import { canonicalJson } from "../../core/json/canonical.js";
import { oneLine, quoted } from "../../core/text/printable.js";
import type { PinnedDefinition, PinsFile } from "./pins.js";
import { visibleJson } from "./visible-json.js";

/** What a person needs to decide on a definition: how it differs from the approved one, and the command to accept it. */
export function describeChange(pins: PinsFile, tool: string, { digest, definition }: PinnedDefinition): string {
  const approved = pins.tools.get(tool)?.definition;
  const heading = approved ? `The definition of ${quoted(tool)} has changed` : `The tool ${quoted(tool)} is new`;
  // The server chose the name, and the person will paste this into a shell.
  const name = /^\w[\w./-]*$/.test(tool) ? tool : "TOOL";
  const path = oneLine(resolve(pins.path));
  return [
    `${heading}, so it is withheld:`,
    ...differences(approved ? textOf(approved) : "", textOf(definition)).map((line) => `  ${line}`),
    "If you trust it, run:",
    `  npx boundary-lab approve ${name} ${digest} --pins ${/^[\w./:-]+$/.test(path) ? path : `"${path}"`}`,
  ].join("\n");
}

function textOf(definition: object): string {
  return `${visibleJson(JSON.parse(canonicalJson(definition)))}\n`;
}

function differences(before: string, after: string): string[] {
  if (before === after) return ["(the change is in a part that is masked as a secret)"];
  const patch = structuredPatch("", "", before, after, "", "", { context: 2, maxEditLength: 2000 });
  if (!patch) return after.trimEnd().split("\n");
  return patch.hunks.flatMap(({ lines }, index) => (index === 0 ? lines : ["…", ...lines]));
}
