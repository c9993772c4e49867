// Effects and matches in words. The results hold users' text as it is: whoever prints them makes it safe.
import type { Effect, EffectKind } from "./effect.js";
import type { EffectMatch } from "./match.js";
import { isWithin } from "./paths.js";

/** Each kind as the subject of a sentence. */
export const DOING: Readonly<Record<EffectKind, string>> = {
  read: "reading",
  write: "writing",
  delete: "deleting",
  run: "running",
  install: "installing packages",
  push: "pushing to a remote",
  network: "using the network",
  elevate: "gaining privileges",
  "download-and-execute": "running downloaded code",
  unknown: "something unknown",
};

/** From the project's root where it is inside, as its owner would write it. */
function shortPath(path: string, { root = "/" }: Effect): string {
  if (path.length <= root.length) return path === root ? "the project folder" : path;
  return root !== "/" && isWithin(path, root) ? path.slice(root.length + 1) : path;
}

/** "writing data/raw/a.csv", "pushing to a remote (git push)". */
export function describeEffect(effect: Effect): string {
  const { kind, path, program, unresolved, note } = effect;
  if (kind === "unknown") return unresolved ?? DOING.unknown;
  let text = effect.guessed ? `perhaps ${DOING[kind]}` : DOING[kind];
  if (path !== undefined) {
    text += ` ${shortPath(path, effect)}`;
    if (effect.via !== undefined) text += ` (through ${shortPath(effect.via, effect)})`;
    if (effect.recursive === true) text += " and anything in it";
    if (program !== undefined && !effect.unfamiliar) text += ` with ${program}`;
  } else if (program !== undefined) text += kind === "run" ? ` ${program}` : ` (${program})`;
  else if (unresolved !== undefined) text += effect.files ? " a credential file" : " a file";
  const remark = unresolved ?? (effect.unfamiliar ? "the judge does not know this program" : note);
  return remark === undefined ? text : `${text} (${remark})`;
}

/** Why an effect has its outcome, as one clause. `subject` is the effect in words. */
export function describeMatch({ effect, rule }: EffectMatch, subject: string = describeEffect(effect)): string {
  if (rule)
    return rule.description === ""
      ? `${subject} meets rule ${rule.id}`
      : `${subject} meets rule ${rule.id}: ${rule.description}`;
  if (effect.files?.includes("protected")) return `${subject} would change the active policy, pins or log`;
  return effect.kind === "unknown" ? `no rule can match, because ${subject}` : `no rule matches ${subject}`;
}
