import { quoted } from "../../input/printable.js";
import { hasCredentialName } from "../credentials.js";
import { type Effect, unresolvedEffect } from "../effect.js";
import { fileEffect } from "../file-effects.js";
import { isAbsolute, isWindowsPath } from "../paths.js";
import { type Arg, GAP, isExact } from "./arg.js";
import { lookBehind } from "./disk.js";
import { type Touch, withExtent } from "./manner.js";
import type { Scope, Session } from "./session.js";

const ROOT = ["/"];
const SINKS = /^\/dev\/(?:null|stdout|stderr|tty|fd\/(?:1|2|63))$/;
const SOURCES = /^\/dev\/(?:null|stdin|tty|zero|u?random|fd\/\d+)$/;

/** No shell word holds a bare space, so this is a phrase such as "piped input". */
const PHRASE = /^[a-z]+(?: [a-z-]+)+$/;

export function cannotResolve({ unsure, text }: Arg): string {
  const word = unsure ?? text;
  const isInQuotes = word.startsWith('"') && word.indexOf('"', 1) === word.length - 1;
  const shown = unsure && !isInQuotes && PHRASE.test(unsure) ? unsure : quoted(isInQuotes ? word.slice(1, -1) : word);
  return `${shown} is known only when the line runs`;
}

/** Records that the path in `arg` is touched, from each folder that the shell could be in. */
export function touch(scope: Scope, kind: Effect["kind"], arg: Arg, how: Touch): void {
  const { text, unsure } = arg;
  if (unsure === undefined && isAbsolute(text) && isStream(kind, text)) return;
  if (isExact(arg)) touchFromEachFolder(scope, kind, text, how, undefined);
  else if (text.startsWith(GAP)) scope.session.effects.push(unplaced(kind, text, how, cannotResolve(arg)));
  else {
    const hasGap = text.includes(GAP);
    const access = withExtent(how, arg.glob || hasGap, how.recursive || arg.recursive);
    const unresolved = unsure === undefined ? riskOfGlob(arg) : cannotResolve(arg);
    touchFromEachFolder(scope, kind, hasGap ? text.replaceAll(GAP, "*") : text, access, unresolved);
  }
}

function isStream(kind: Effect["kind"], path: string): boolean {
  return kind === "read" ? SOURCES.test(path) : kind === "write" && SINKS.test(path);
}

function touchFromEachFolder(
  { session, state }: Scope,
  kind: Effect["kind"],
  text: string,
  how: Touch,
  unresolved: string | undefined,
): void {
  const isWide = how.glob || how.recursive !== false;
  if (isWide && !session.spend((1 + text.length / 32) * state.cwds.length)) return;
  const cwds = isAbsolute(text) || isWindowsPath(text) ? ROOT : state.cwds;
  for (let index = 0; index < cwds.length; index++) {
    const cwd = cwds[index];
    if (cwd === undefined) {
      session.effects.push(unplaced(kind, text, how, "the working directory is known only when the line runs"));
      continue;
    }
    const effect = fileEffect(kind, text, how, cwd, session.place);
    if (index > 0) {
      const isUnlikely = state.likely > 0 && index >= state.likely;
      if ((isUnlikely || text.startsWith("..")) && effect.files?.join() === "outside") {
        session.unknown(`${quoted(text)} leads out of the project if a cd before it fails or is skipped`);
        continue;
      }
      if (isUnlikely) effect.guessed = true;
    }
    record(session, effect, unresolved);
    if (isWide) lookBehind(session, effect, how);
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
  if (effect.guessed === true && effect.kind === "write" && effect.files?.[0] === "outside") effect.guessed = false;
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
