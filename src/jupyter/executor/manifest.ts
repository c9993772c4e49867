import { existsSync } from "node:fs";
import { join } from "node:path";
import { validate } from "../../core/json/validate.js";
import { readInput } from "../../node/files/read.js";
import { writeWhole } from "../../node/files/write.js";
import type { Cell } from "../notebook/nbformat.js";
import type { DataFiles } from "./data-files.js";
import { outputsDigest, sourceDigest } from "./digests.js";
import { chapterNamedBy, MANIFEST_FILE } from "./lab.js";

export interface ChapterEntry {
  number: number;
  method: string;
  title: string;
  notebook: string;
}

export interface NotebookEntry {
  source_sha256: string;
  outputs_sha256: string;
  data_sha256: Record<string, string>;
}

/** lab-manifest.json. Its paths lead from the lab's root. */
export interface Manifest {
  version: 1;
  chapters: ChapterEntry[];
  notebooks: Record<string, NotebookEntry>;
}

/** All that a manifest says about one notebook. */
export interface Listing {
  entry: NotebookEntry | undefined;
  chapter: ChapterEntry | undefined;
}

/** The lab's manifest, or an empty one. */
export function readManifest(root: string): Manifest {
  const path = join(root, MANIFEST_FILE);
  if (!existsSync(path)) return { version: 1, chapters: [], notebooks: {} };
  const manifest = readInput(path);
  validate("lab-manifest", manifest);
  return manifest as Manifest;
}

export function listingIn({ chapters, notebooks }: Manifest, name: string): Listing {
  return { entry: notebooks[name], chapter: chapters.find(({ notebook }) => notebook === name) };
}

export function listingFor(name: string, cells: readonly Cell[], data: DataFiles): Listing {
  const named = chapterNamedBy(name);
  const prose = cells.filter(({ cell_type }) => cell_type === "markdown").map(({ source }) => source);
  const title = /^# +(.*\S)/m.exec(prose.join("\n"))?.[1];
  return {
    chapter: named && { ...named, title: title ?? named.method, notebook: name },
    entry: {
      source_sha256: sourceDigest(cells),
      outputs_sha256: outputsDigest(cells),
      data_sha256: sortedRecord([...data].map(([path, { sha256 }]) => [path, sha256])),
    },
  };
}

/** Replaces what the manifest says about one notebook. An empty listing removes it. */
export function writeListing(root: string, name: string, { entry, chapter }: Listing): void {
  const old = readManifest(root);
  const chapters = [...old.chapters.filter(({ notebook }) => notebook !== name), ...(chapter ? [chapter] : [])];
  chapters.sort((a, b) => a.number - b.number || (a.notebook < b.notebook ? -1 : 1));
  const notebooks = sortedRecord(Object.entries({ ...old.notebooks, [name]: entry }));
  writeWhole(join(root, MANIFEST_FILE), `${JSON.stringify({ version: 1, chapters, notebooks }, null, 2)}\n`);
}

/** The notebooks that the manifest lists and the lab no longer has. */
export function vanishedNotebooks(root: string): string[] {
  const { chapters, notebooks } = readManifest(root);
  const names = new Set([...Object.keys(notebooks), ...chapters.map(({ notebook }) => notebook)]);
  return [...names].filter((name) => !existsSync(join(root, name)));
}

function sortedRecord<Value>(entries: [string, Value][]): Record<string, Value> {
  return Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
}
