import { resolve, win32 } from "node:path";
import { describeValue } from "../../core/json/values.js";
import { InputError } from "../../core/text/error.js";
import { builtInPolicy, loadPolicy, type PolicySource } from "../../node/policy/load.js";
import { Auditor } from "./replay.js";
import type { AuditError, AuditResult } from "./result.js";

export interface AuditOptions {
  /** A file, the name of a shipped policy, an object or a loaded policy. Without one, built-in defaults apply. */
  policy?: PolicySource | undefined;
  /** The project's folder, for shell and file tools. By default it is each transcript's first working directory. */
  root?: string | undefined;
}

/**
 * Replays the logs in these files and folders through the monitor, and yields one result for each conversation.
 * A file that cannot be read yields `{ source, error }`, and the rest are still audited.
 */
export async function* audit(
  paths: string | readonly string[],
  options: AuditOptions = {},
): AsyncGenerator<AuditResult | AuditError, void, undefined> {
  const list: readonly unknown[] = [paths].flat();
  if (!list.every((path) => typeof path === "string")) {
    throw new InputError(`audit takes the paths of files or folders, but was given ${describeValue(paths)}`);
  }
  const auditor = auditorFor(options);
  const { readTranscripts } = await import("../../node/transcripts/read.js");
  for await (const each of readTranscripts(list)) {
    yield "error" in each ? { source: each.source, error: auditor.mask(each.error) } : auditor.audit(each).result;
  }
}

export function auditorFor({ policy, root }: AuditOptions): Auditor {
  // A log may come from another system, so a root that is absolute on any is left as it is.
  const absoluteRoot = root === undefined || win32.isAbsolute(root) ? root : resolve(root);
  return new Auditor(policy === undefined ? builtInPolicy() : loadPolicy(policy), absoluteRoot);
}
