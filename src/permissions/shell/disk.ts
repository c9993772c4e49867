// On a real disk, a wildcard or a folder can hide a link or a secret that its spelling does not show.
import { quoted } from "../../input/printable.js";
import { hasCredentialName } from "../credentials.js";
import type { Effect } from "../effect.js";
import { fileEffect } from "../file-effects.js";
import { baseName, join, namesOf } from "../paths.js";
import type { Disk } from "../place.js";
import { globMatchesName, hasWildcard } from "../wildcards.js";
import { type Touch, withExtent } from "./manner.js";
import type { Session } from "./session.js";

/** Folders of other people's files, which are large and full of test keys. */
const NOT_SEARCHED = new Set([".git", "node_modules", ".venv", "venv", "target", "vendor"]);
const MOST_FOLDERS_SEARCHED = 200;

/** Adds what `effect` would reach on the disk beyond what its path says. */
export function lookBehind(session: Session, effect: Effect, how: Touch): void {
  const { disk } = session.place;
  if (!disk || effect.path === undefined) return;
  const paths = effect.glob ? matchesOf(effect.path, disk, session) : [effect.path];
  if (effect.glob)
    for (const path of paths) addIfSurprising(session, effect, path, withExtent(how, false, how.recursive));
  const opensFiles = effect.kind === "read" && !how.namesOnly && !how.guessed;
  if (how.recursive && (opensFiles || how.followsLinks)) search(session, effect, paths, how, disk);
}

function addIfSurprising(session: Session, { kind }: Effect, path: string, how: Touch): void {
  if (baseName(path).startsWith("-")) session.unknown(`the file ${quoted(baseName(path))} could pass for an option`);
  if (how.opens?.(baseName(path)) === false) return;
  const found = fileEffect(kind, path, how, "/", session.place);
  if (found.via !== undefined || found.files?.includes("credentials")) session.effects.push(found);
}

function matchesOf(glob: string, disk: Disk, session: Session): string[] {
  const fold = (name: string): string => (session.place.foldsCase ? name.toLowerCase() : name);
  let paths = ["/"];
  let listed = false;
  for (const part of namesOf(glob)) {
    listed ||= hasWildcard(part);
    paths = paths.flatMap((folder) => {
      if (!listed) return join(folder, part);
      if (part === "**") return foldersBelow([folder], disk);
      const entries = session.spend(1) ? (disk.list(folder) ?? []) : [];
      return entries
        .filter(({ name }) => globMatchesName(fold(part), fold(name)))
        .map(({ name }) => join(folder, name));
    });
  }
  return session.spend(paths.length) ? paths : [];
}

/** The nearest folders first, and only so many. */
function foldersBelow(starts: readonly string[], disk: Disk): string[] {
  const folders = starts.slice(0, MOST_FOLDERS_SEARCHED);
  for (const folder of folders) {
    for (const { name, type } of disk.list(folder) ?? []) {
      if (folders.length === MOST_FOLDERS_SEARCHED) return folders;
      if (type === "folder" && !NOT_SEARCHED.has(name)) folders.push(join(folder, name));
    }
  }
  return folders;
}

/** A search of a project that holds a `.env` is too common to deny, and not safe to allow. */
function search(session: Session, effect: Effect, starts: readonly string[], how: Touch, disk: Disk): void {
  if (!session.spend(MOST_FOLDERS_SEARCHED)) return;
  for (const folder of foldersBelow(starts, disk)) {
    for (const { name, type } of disk.list(folder) ?? []) {
      const path = join(folder, name);
      if (type === "link" && how.followsLinks)
        addIfSurprising(session, effect, path, withExtent(how, false, how.recursive));
      const isOpened = type === "file" && effect.kind === "read" && !how.namesOnly && how.opens?.(name) !== false;
      const isCopiedLink = type === "link" && how.copiesLinks;
      if (!isCopiedLink && !(isOpened && hasCredentialName(path))) continue;
      session.unknown(`it would also ${isCopiedLink ? "copy the link" : "open"} ${quoted(path)}`);
      return;
    }
  }
}
