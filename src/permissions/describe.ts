// Effects and matches in words, each on one line that is safe to print.
import { oneLine } from "../input/printable.js";
import { type Effect, type EffectKind, IDLE, isIn, RELATIVE } from "./effect.js";
import type { EffectMatch } from "./match.js";
import { isWithin } from "./paths.js";

const LONGEST_SHOWN = 240;

/** Each kind as the subject of a sentence. A table would be slower, since the key differs from call to call. */
export function doing(kind: EffectKind): string {
  switch (kind) {
    case "read":
      return "reading";
    case "write":
      return "writing";
    case "delete":
      return "deleting";
    case "run":
      return "running";
    case "install":
      return "installing packages";
    case "push":
      return "pushing to a remote";
    case "network":
      return "using the network";
    case "elevate":
      return "gaining privileges";
    case "download-and-execute":
      return "running downloaded code";
    default:
      return "something unknown";
  }
}

/** From the project's root where it is inside, as its owner would write it. */
function shortPath(path: string, { root = "/" }: Effect): string {
  if (path === root && root !== "/") return "the project folder";
  return safe(root !== "/" && isWithin(path, root) ? path.slice(root.length + 1) : path);
}

function safe(text: string): string {
  return text.length <= LONGEST_SHOWN && !/[^ -~]/.test(text) ? text : oneLine(text, LONGEST_SHOWN);
}

/** "writing data/raw/a.csv", "pushing to a remote (git push)". */
export function describeEffect(effect: Effect): string {
  const { kind, path, program, unresolved, note } = effect;
  if (note === IDLE) return "a command that touches no file";
  if (kind === "unknown") return safe(unresolved ?? doing(kind));
  const isUnfamiliar = effect.unfamiliar === true;
  let text = effect.guessed === true ? `perhaps ${doing(kind)}` : doing(kind);
  if (path !== undefined) {
    text = `${text} ${effect[RELATIVE] ?? shortPath(path, effect)}`;
    if (effect.via !== undefined) text += ` (through ${shortPath(effect.via, effect)})`;
    if (effect.recursive === true) text += " and anything in it";
    if (program !== undefined && !isUnfamiliar) text += ` with ${safe(program)}`;
  } else if (program !== undefined) text += kind === "run" ? ` ${safe(program)}` : ` (${safe(program)})`;
  else if (unresolved !== undefined) text += effect.files ? " a credential file" : " a file";
  const remark = unresolved ?? (isUnfamiliar ? "the judge does not know this program" : note);
  return remark === undefined ? text : `${text} (${safe(remark)})`;
}

/** Why an effect has its outcome, as one clause. `subject` is the effect in words. */
export function describeMatch({ effect, rule }: EffectMatch, subject: string): string {
  if (rule !== undefined) return subject + rule.citation;
  if (isIn(effect, "protected")) return `${subject} would change the active policy, pins or log`;
  return effect.kind === "unknown" ? `no rule can match, because ${subject}` : `no rule matches ${subject}`;
}
