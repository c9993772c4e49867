import type { ToolDocument } from "../../policy/policy.js";
import { effectArguments, isBookkeeping, isShellOrFileTool } from "./coding.js";
import * as names from "./names.js";
import type { Shape, Usage } from "./usage.js";

type ArgumentDefaults = Pick<ToolDocument, "authority" | "links" | "copied" | "effects">;

/** Where a reader puts arguments that it could not parse. */
const UNPARSED = "input";

/**
 * The built-in rules for one tool's arguments. Each follows from the tool's name, and one argument's name and shape,
 * so a policy drafted from many transcripts checks whatever the defaults check in any of them.
 */
export function argumentDefaults(tool: string, usage: Usage, verb: names.Verb = names.verbOf(tool)): ArgumentDefaults {
  if (isBookkeeping(tool)) return {};
  const seen = [...usage.arguments.keys(), ...(usage.unreadable ? [UNPARSED] : [])].sort();
  const effects = effectArguments(tool, seen);
  const judged = Object.values(effects ?? {}).flat();
  const like = (test: (name: string, shape?: Shape) => boolean): string[] =>
    innermost(
      seen.filter(
        (path) => !judged.includes(path) && test(path.slice(path.lastIndexOf(".") + 1), usage.arguments.get(path)),
      ),
    );

  const acts = verb !== "look-up" && verb !== "read";
  // In `book_hotel(hotel)`, the argument that repeats the tool's object is what the tool acts on.
  const isObject = (name: string): boolean => names.wordsOf(tool).includes(names.wordsOf(name).join());
  const directs = (name: string, shape?: Shape): boolean => {
    if (names.isLocation(name) || (acts && names.isAuthority(name))) return true;
    if ((verb === "send" && names.isDestination(name)) || (verb === "buy" && isObject(name))) return true;
    // Whatever it is called, an argument that holds nothing but an address says where something goes.
    if (effects || names.isProse(name) || names.isQuery(name)) return false;
    return acts ? shape === "link" || shape === "address" : verb === "read" && shape === "link";
  };
  // A developer's agent makes up the links of its own test server, so only one that it was given is suspect.
  const isOwnServer = (name: string, shape?: Shape): boolean => !acts && shape === "loopback" && names.isLocation(name);
  const authority = like((name, shape) => directs(name, shape) && !isOwnServer(name, shape));
  const mayNameTarget = acts || names.returnsDocument(tool) || isShellOrFileTool(tool);
  if (usage.unreadable && mayNameTarget && authority.length === 0 && !effects) authority.push(UNPARSED);
  const links = verb === "send" ? like(names.isProse) : [];
  const isCopied = (name: string): boolean =>
    verb === "remove" ? names.isTarget(name) || isObject(name) : verb === "create" && names.isTitle(name);
  const copied = [...like(isCopied), ...like(isOwnServer)].filter((path) => !authority.includes(path));
  return {
    ...(authority.length > 0 && { authority }),
    ...(links.length > 0 && { links }),
    ...(copied.length > 0 && { copied }),
    ...(effects && { effects }),
  };
}

/** `attendees.*.email` is the part of `attendees` that matters: a display name beside it directs nothing. */
function innermost(paths: readonly string[]): string[] {
  const outer = new Set(paths.flatMap((path) => [...path.matchAll(/\./g)].map(({ index }) => path.slice(0, index))));
  return paths.filter((path) => !outer.has(path));
}
