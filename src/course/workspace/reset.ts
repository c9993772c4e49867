import { sha256 } from "../../node/digest.js";
import { writeWhole } from "../../node/files/write.js";
import { selectChapter } from "../select-chapter.js";
import { backUp } from "./backup.js";
import type { ShippedFile } from "./installed.js";
import { placeIn, readIfPresent, readInstalled, writeInstalled } from "./installed.js";
import { forgetUnsaved, readUnsaved } from "./unsaved.js";

export interface Reset {
  chapter: number;
  /** The files that were missing or changed. */
  restored: string[];
  /** The folder that holds the learner's versions, if there were any. */
  backup?: string;
  /** Those of the files that had unsaved edits in JupyterLab. */
  unsaved: string[];
}

/** Puts a chapter's files back as they ship. Nothing is replaced until the backup is complete. */
export function resetChapter(root: string, selector: string, shipped: ShippedFile[]): Reset {
  const { number: chapter, prefix } = chapterNamed(selector, shipped);
  const files = shipped.filter(({ path }) => new RegExp(`\\b${prefix}(?!\\d)`).test(path));
  const differing = files
    .map(({ path, content }) => ({
      path,
      content,
      saved: readIfPresent(placeIn(root, path)),
      unsaved: readUnsaved(root, path),
    }))
    .filter(({ content, saved, unsaved }) => unsaved || !saved?.equals(content));

  const learners = differing.filter(({ saved, unsaved }) => saved || unsaved);
  const backup = learners.length > 0 ? backUp(root, `ch${chapter}`, learners) : undefined;
  for (const { path, content } of differing) {
    writeWhole(placeIn(root, path), content);
    forgetUnsaved(root, path);
  }

  const installed = readInstalled(root);
  for (const { path, content } of files) installed.set(path, sha256(content));
  writeInstalled(root, installed);
  const pathsOf = (some: { path: string }[]): string[] => some.map(({ path }) => path);
  return {
    chapter,
    restored: pathsOf(differing),
    backup,
    unsaved: pathsOf(differing.filter(({ unsaved }) => unsaved)),
  };
}

/** The notebooks' names say which chapters there are, and how the names of their files start. The orientation is 0. */
function chapterNamed(selector: string, shipped: ShippedFile[]): { number: number; prefix: string } {
  const chapters = shipped.flatMap(({ path }) => {
    const [, prefix, digits, method] = /^notebooks\/((?:ch)?(\d+))-([^/]+)\.ipynb$/.exec(path) ?? [];
    return prefix && method ? { number: Number(digits), method, prefix } : [];
  });
  const byName = chapters.find(({ prefix, method }) => [prefix, `${prefix}-${method}`].includes(selector));
  return byName ?? selectChapter(chapters, selector);
}
