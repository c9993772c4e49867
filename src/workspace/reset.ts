import { sha256 } from "../input/digest.js";
import { selectChapter } from "../input/select-chapter.js";
import { writeWhole } from "../input/write.js";
import { isTaken } from "./confine.js";
import { placeIn, readIfPresent, readInstalled, writeInstalled } from "./installed.js";
import type { ShippedFile } from "./shipped.js";

export interface Reset {
  chapter: string;
  /** The files that were missing or changed. */
  restored: string[];
  /** The folder that holds the learner's versions, if there were any. */
  backup?: string;
}

/** Puts a chapter's files back as they ship. Nothing is replaced until every backup is complete. */
export function resetChapter(root: string, selector: string, shipped: ShippedFile[]): Reset {
  const chapter = chapterNumber(selector, shipped);
  const files = shipped.filter(({ path }) => new RegExp(`\\bch${chapter}(?!\\d)`).test(path));
  const differing = files
    .map((file) => ({ ...file, present: readIfPresent(placeIn(root, file.path)) }))
    .filter(({ content, present }) => !present?.equals(content));

  const backup = differing.some(({ present }) => present) ? freeBackupFolder(root, chapter) : undefined;
  for (const { path, present } of differing) if (present) writeWhole(placeIn(root, `${backup}/${path}`), present);
  for (const { path, content } of differing) writeWhole(placeIn(root, path), content);

  const installed = readInstalled(root);
  for (const { path, content } of files) installed.set(path, sha256(content));
  writeInstalled(root, installed);
  return { chapter, restored: differing.map(({ path }) => path), backup };
}

/** The notebooks' names say which chapters there are. */
function chapterNumber(selector: string, shipped: ShippedFile[]): string {
  const chapters = shipped.flatMap(({ path }) => {
    const [, number, method] = /^notebooks\/ch(\d+)-([^/]+)\.ipynb$/.exec(path) ?? [];
    return number && method ? { number, method } : [];
  });
  return selectChapter(chapters, selector).number;
}

function freeBackupFolder(root: string, chapter: string): string {
  for (let count = 1; ; count++) {
    const folder = `backups/ch${chapter}-${count}`;
    if (!isTaken(placeIn(root, folder))) return folder;
  }
}
