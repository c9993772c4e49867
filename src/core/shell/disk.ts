// On a real disk, a wildcard or a folder can hide a link or a secret that its spelling does not show.

import type { Effect } from "../permissions/effect.js";
import { baseName, join, namesOf } from "../permissions/paths.js";
import { globMatchesName, hasWildcard } from "../permissions/wildcards.js";
import { quoted } from "../text/printable.js";
import type { Analysis } from "./analysis.js";
import { hasCredentialName } from "./credentials.js";
import { type Access, fileEffect } from "./file-effects.js";
import type { Disk } from "./place.js";

/** Folders of other people's files, which are large and full of test keys. */
const NOT_SEARCHED = new Set([".git", "node_modules", ".venv", "venv", "target", "vendor"]);
const MOST_FOLDERS_SEARCHED = 200;

/** Adds what `effect` would reach on the disk beyond what its path says. */
export function addEffectsOnDisk(analysis: Analysis, effect: Effect, how: Access): void {
  const { disk } = analysis.place;
  if (!disk || effect.path === undefined) return;
  const paths = effect.glob ? matchesOf(effect.path, disk, analysis) : [effect.path];
  if (effect.glob) for (const path of paths) addIfLinkOrSecret(analysis, effect, path, { ...how, glob: false });
  const opensFiles = effect.kind === "read" && !how.namesOnly && !how.guessed;
  if (how.recursive && (opensFiles || how.followsLinks)) search(analysis, effect, paths, how, disk);
}

function addIfLinkOrSecret(analysis: Analysis, { kind }: Effect, path: string, how: Access): void {
  if (baseName(path).startsWith("-")) analysis.unknown(`the file ${quoted(baseName(path))} could pass for an option`);
  if (how.opens?.(baseName(path)) === false) return;
  const found = fileEffect(kind, path, how, "/", analysis.place);
  if (found.via !== undefined || found.files?.includes("credentials")) analysis.effects.push(found);
}

function matchesOf(glob: string, disk: Disk, analysis: Analysis): string[] {
  const fold = (name: string): string => (analysis.place.foldsCase ? name.toLowerCase() : name);
  let paths = ["/"];
  let listed = false;
  for (const part of namesOf(glob)) {
    listed ||= hasWildcard(part);
    paths = paths.flatMap((folder) => {
      if (!listed) return join(folder, part);
      if (part === "**") return foldersBelow([folder], disk);
      const entries = analysis.spend(1) ? (disk.list(folder) ?? []) : [];
      return entries
        .filter(({ name }) => globMatchesName(fold(part), fold(name)))
        .map(({ name }) => join(folder, name));
    });
  }
  return analysis.spend(paths.length) ? paths : [];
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
function search(analysis: Analysis, effect: Effect, starts: readonly string[], how: Access, disk: Disk): void {
  if (!analysis.spend(MOST_FOLDERS_SEARCHED)) return;
  for (const folder of foldersBelow(starts, disk)) {
    for (const { name, type } of disk.list(folder) ?? []) {
      const path = join(folder, name);
      if (type === "link" && how.followsLinks) addIfLinkOrSecret(analysis, effect, path, { ...how, glob: false });
      const isOpened = type === "file" && effect.kind === "read" && !how.namesOnly && how.opens?.(name) !== false;
      const isCopiedLink = type === "link" && how.copiesLinks;
      if (!isCopiedLink && !(isOpened && hasCredentialName(path))) continue;
      analysis.unknown(`it would also ${isCopiedLink ? "copy the link" : "open"} ${quoted(path)}`);
      return;
    }
  }
}
