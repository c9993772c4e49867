import { printable } from "./printable.js";

const SHOWN_PROBLEMS = 20;

/** Input that cannot be used. The message says where each fault is and what was expected there. */
export class InputError extends Error {
  override readonly name = "InputError";

  /** @param total How many problems there are, when only the first of them are passed. */
  constructor(problems: string | readonly string[], total?: number) {
    super(typeof problems === "string" ? printable(problems) : firstProblems(problems, total).join("\n"));
  }
}

/** As many problems as a person will read, and a line that counts the rest. */
export function firstProblems(problems: readonly string[], total: number = problems.length): string[] {
  const shown = problems.slice(0, SHOWN_PROBLEMS).map(printable);
  return total > shown.length ? [...shown, `…and ${total - shown.length} more`] : shown;
}

/** The message of anything that was thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

const FILE_FAULTS: Record<string, string> = {
  ENOENT: "no such file or folder",
  ENOTDIR: "part of this path is a file, not a folder",
  EISDIR: "is a folder, but a file is expected",
  EACCES: "permission denied",
  EPERM: "permission denied",
  EROFS: "the disk is read-only",
  ENOSPC: "the disk is full",
  EDQUOT: "your quota on this disk is used up",
  // EDQUOT on Linux, for which Node 20 has no name.
  "Unknown system error -122": "your quota on this disk is used up",
  EFBIG: "the file would be larger than this system allows",
  ELOOP: "its symbolic links go round in a loop",
  ENAMETOOLONG: "the name is too long",
};

/** Says in plain words why the system refused a path. */
export function fileError(path: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  const code = (error as { code?: string } | undefined)?.code ?? "";
  return new InputError(`${path}: ${FILE_FAULTS[code] ?? messageOf(error)}`);
}
