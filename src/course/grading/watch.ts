import { readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const POLL_MS = 200;

/**
 * Does `work` now, and again whenever one of the files, or a TypeScript file beside it, is saved. It never returns.
 * It polls by name: that follows a save by rename, and works on shared drives, where change events do not.
 */
export async function repeatOnSave(files: readonly string[], work: () => Promise<void>): Promise<never> {
  let done: string | undefined;
  for (let before = fingerprint(files); ; await sleep(POLL_MS)) {
    const now = fingerprint(files);
    // Only once it has held still: a save takes several steps.
    if (now === before && now !== done) {
      done = now;
      await work();
    }
    before = now;
  }
}

function fingerprint(files: readonly string[]): string {
  return files.flatMap((file) => [file, ...typeScriptIn(dirname(file))].map(stampOf)).join("\n");
}

function typeScriptIn(folder: string): string[] {
  try {
    return readdirSync(folder).flatMap((name) => (/^[^.].*\.m?ts$/.test(name) ? join(folder, name) : []));
  } catch {
    return [];
  }
}

function stampOf(path: string): string {
  try {
    const { ino, size, mtimeMs } = statSync(path);
    return `${ino} ${size} ${mtimeMs}`;
  } catch {
    return "missing";
  }
}
