import { quoted } from "../../input/printable.js";
import { hasCredentialName } from "../credentials.js";
import { type Effect, unresolvedEffect } from "../effect.js";
import { fileEffect } from "../file-effects.js";
import { isAbsolute, isWindowsPath } from "../paths.js";
import { type Arg, GAP, isExact } from "./arg.js";
import { lookBehind, type Touch } from "./disk.js";
import type { Scope, Session } from "./session.js";

const ROOT = ["/"];
const SINKS = /^\/dev\/(?:null|stdout|stderr|tty|fd\/(?:1|2|63))$/;
const SOURCES = /^\/dev\/(?:null|stdin|tty|zero|u?random|fd\/\d+)$/;

/** No shell word holds a bare space, so this is a phrase such as "piped input". */
const PHRASE = /^[a-z]+(?: [a-z-]+)+$/;

export function cannotResolve({ unsure, text }: Arg): string {
  const word = unsure ?? text;
  const isInQuotes = word.startsWith('"') && word.indexOf('"', 1) === word.length - 1;
  const shown = unsure && PHRASE.test(unsure) ? unsure : quoted(isInQuotes ? word.slice(1, -1) : word);
  return `${shown} is known only when the line runs`;
}

/** Records that the path in `arg` is touched, from each folder that the shell could be in. */
export function touch({ session, state }: Scope, kind: Effect["kind"], arg: Arg, how: Touch): void {
  let { text } = arg;
  if (text.startsWith("/dev/") && arg.unsure === undefined) {
    if (kind === "read" ? SOURCES.test(text) : kind === "write" && SINKS.test(text)) return;
  }
  let unresolved: string | undefined;
  let access = how;
  if (!isExact(arg)) {
    unresolved = arg.unsure === undefined ? riskOfGlob(arg) : cannotResolve(arg);
    if (text.startsWith(GAP)) return void session.effects.push(unplaced(kind, text, how, cannotResolve(arg)));
    const { namesOnly, guessed, opens, followsLinks, copiesLinks } = how;
    access = {
      glob: arg.glob || text.includes(GAP),
      recursive: how.recursive || arg.recursive,
      namesOnly,
      guessed,
      opens,
      followsLinks,
      copiesLinks,
    };
    text = text.replaceAll(GAP, "*");
  }

  if ((access.glob || access.recursive) && !session.spend((1 + text.length / 32) * state.cwds.length)) return;

  const cwds = isAbsolute(text) || isWindowsPath(text) ? ROOT : state.cwds;
  for (let index = 0; index < cwds.length; index++) {
    const cwd = cwds[index];
    if (cwd === undefined) {
      session.effects.push(unplaced(kind, text, how, "the working directory is known only when the line runs"));
      continue;
    }
    const effect = fileEffect(kind, text, access, cwd, session.place);
    const isUnlikely = state.likely > 0 && index >= state.likely;
    if (index > 0 && (isUnlikely || text.startsWith("..")) && effect.files?.join() === "outside") {
      session.unknown(`${quoted(text)} leads out of the project if a cd before it fails or is skipped`);
      continue;
    }
    if (isUnlikely) effect.guessed = true;
    record(session, effect, unresolved);
    if (session.place.disk && (access.glob || access.recursive)) lookBehind(session, effect, access);
  }
}

/** In older shells `.*` and `.?` match `..` too. */
function riskOfGlob({ text, glob }: Arg): string | undefined {
  return glob && /(?:^|\/)\.(?:\?|\*|\[[^/]*\])\**\/(?!\*\*\/)/.test(text)
    ? `${quoted(text)} may match ".."`
    : undefined;
}

function record(session: Session, effect: Effect, unresolved: string | undefined): void {
  // A rule that allows a build does not allow it to write elsewhere.
  if (effect.guessed && effect.kind === "write" && effect.files?.[0] === "outside") effect.guessed = false;
  if (unresolved !== undefined) {
    effect.unresolved = unresolved;
    if (effect.guessed) session.unknown(unresolved);
  }
  session.effects.push(effect);
  if (effect.kind === "read" && session.isDownloaded(effect)) session.downloads++;
}

/** Wherever `$DIR/.env` is, it is a credential. */
function unplaced(kind: Effect["kind"], text: string, how: Touch, unresolved: string): Effect {
  const isSecret = !how.namesOnly && hasCredentialName(`/${text.slice(-200)}`);
  const effect = unresolvedEffect(how.guessed && !isSecret ? "unknown" : kind, unresolved);
  if (isSecret) effect.files = ["credentials"];
  return effect;
}
