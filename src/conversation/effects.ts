import {
  type Effect,
  type EffectArguments,
  effectsOfAction,
  effectsOfCall,
  lexicalPlace,
  type Place,
} from "../permissions/index.js";
import type { CallEntry } from "../transcripts/transcript.js";

const HOME = /^(?:\/root|\/(?:home|Users)\/[^/]+|[A-Za-z]:[\\/]Users[\\/][^\\/]+)(?=[\\/]|$)/;

// Stand-ins for a log that does not say. This machine's folders would make its verdicts depend on who audits it.
const UNKNOWN_ROOT = "/project";
const UNKNOWN_HOME = "/home/user";

/** The project that a log was recorded in. Its paths are judged by their spelling: that disk is not this one. */
export function projectPlace(root: string | undefined, firstCwd: string | undefined, relativeRoot: string): Place {
  const home = HOME.exec(firstCwd ?? "")?.[0] ?? HOME.exec(root ?? "")?.[0] ?? UNKNOWN_HOME;
  const start = lexicalPlace({ root: root ?? firstCwd ?? UNKNOWN_ROOT, home });
  return root === undefined ? { ...start, root: folderFrom(start, relativeRoot) } : start;
}

function folderFrom(place: Place, folder: string): string {
  const expanded = folder.replace(/^~(?=[\\/]|$)/, () => place.home);
  const spelled = place.windows ? expanded.replaceAll("\\", "/") : expanded;
  return lexicalPlace({ root: place.cwd, cwd: spelled, home: place.home }).cwd;
}

const PATCH_START = "*** Begin Patch";
const PATCHED_FILE = /^[ \t]*\*\*\* (Add File|Update File|Delete File|Move to): *(.*\S)/gm;

/** What a logged call would do. A later working directory only resolves relative paths. */
export function effectsOfEntry(call: CallEntry, mapping: EffectArguments, project: Place): Effect[] {
  const { workdir, cwd, command } = call.arguments;
  let place = project;
  for (const folder of [call.cwd, workdir ?? cwd]) {
    if (typeof folder === "string") place = { ...place, cwd: folderFrom(place, folder) };
  }
  // An editor tool both shows and changes files.
  if (command === "view" && mapping.write) return effectsOfCall(call.arguments, { read: mapping.write }, place);

  const patchesIn = (name: string): string[] => [call.arguments[name]].flat().filter(isPatch);
  const patched = [...(mapping.shell ?? []), ...(mapping.write ?? [])]
    .flatMap(patchesIn)
    .flatMap((patch) => [...patch.matchAll(PATCHED_FILE)])
    .flatMap(([, change, path = ""]) =>
      effectsOfAction({ tool: change === "Delete File" ? "delete" : "write", path }, place),
    );
  if (patched.length === 0) return effectsOfCall(call.arguments, mapping, place);
  const write = mapping.write?.filter((name) => patchesIn(name).length === 0) ?? [];
  const rest = { ...mapping, write };
  const hasMore = Object.values(rest).some((names) => names.some((name) => Object.hasOwn(call.arguments, name)));
  return hasMore ? [...patched, ...effectsOfCall(call.arguments, rest, place)] : patched;
}

function isPatch(value: unknown): value is string {
  return typeof value === "string" && value.includes(PATCH_START);
}
