import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { COPIED_FOLDERS, type ShippedFile } from "../../course/workspace/installed.js";
import { readText } from "../../node/files/read.js";
import { KERNEL_METADATA } from "./kernel-metadata.js";
import { parseNotebook, serializeNotebook, withoutOutputs } from "./nbformat.js";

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
