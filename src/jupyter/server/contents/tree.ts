import { join } from "node:path";
import { quoted } from "../../../core/text/printable.js";
import { realStepsWithin } from "../../../course/workspace/confine.js";
import { HttpError } from "../http.js";

/** A place in the workspace that a request may reach. Nothing need be there yet. */
export interface Entry {
  /** As the API names it: from the root, with forward slashes. The root is "". */
  path: string;
  /** On the disk. */
  file: string;
}

const isHidden = (name: string): boolean => name.startsWith(".") || name === "node_modules";

/** The path of the folder that holds `path`. */
export function parentOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf("/"), 0));
}

/** The workspace as requests see it. Every path from a request goes through here. */
export class Tree {
  constructor(readonly root: string) {}

  /** Undefined for a hidden name, such as `..` or `.git`, and for a link that leads to one or out of the workspace. */
  find(path: string): Entry | undefined {
    const names = path.split(/[/\\]/).filter(Boolean);
    if (path.includes("\0") || names.some(isHidden)) return undefined;
    const file = join(this.root, ...names);
    const realNames = realStepsWithin(this.root, file);
    return realNames && !realNames.some(isHidden) ? { path: names.join("/"), file } : undefined;
  }

  entry(path: string): Entry {
    const entry = this.find(path);
    if (!entry) throw new HttpError(404, `${quoted(path)} is hidden or outside the workspace`);
    return entry;
  }
}
