import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readText } from "../input/read.js";
import { KERNEL_METADATA } from "../notebook/kernel-metadata.js";
import { parseNotebook, serializeNotebook, withoutOutputs } from "../notebook/nbformat.js";

/** The package's folders that a workspace holds a copy of. */
export const COPIED_FOLDERS = ["notebooks", "exercises", "solutions", "data", "skills", "docs", "schemas"];

/** A file as a workspace receives it. */
export interface ShippedFile {
  /** From the workspace's root, with forward slashes on every system. */
  path: string;
  content: Buffer;
}

function pathsUnder(source: string, folder: string): string[] {
  return readdirSync(join(source, folder), { withFileTypes: true })
    .filter(({ name }) => !name.startsWith("."))
    .flatMap((entry) =>
      entry.isDirectory() ? pathsUnder(source, `${folder}/${entry.name}`) : `${folder}/${entry.name}`,
    )
    .sort();
}

/** A notebook comes without its outputs, so that a learner predicts before seeing. */
function contentOf(file: string): Buffer {
  if (!file.endsWith(".ipynb")) return readFileSync(file);
  const notebook = withoutOutputs(parseNotebook(readText(file), file));
  return Buffer.from(serializeNotebook({ ...notebook, metadata: { ...notebook.metadata, ...KERNEL_METADATA } }));
}

/** Everything that the package in `source` gives a workspace. */
export function shippedFiles(source: string): ShippedFile[] {
  return COPIED_FOLDERS.filter((folder) => existsSync(join(source, folder)))
    .flatMap((folder) => pathsUnder(source, folder))
    .map((path) => ({ path, content: contentOf(join(source, path)) }));
}
