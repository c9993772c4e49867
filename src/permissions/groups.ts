// Groups of files as the bits of one number, so that an effect meets a rule's groups in one step.
import type { FileGroup } from "./effect.js";

export const PROJECT = 1;
const OUTSIDE = 2;
const SCRATCH = 4;
const CREDENTIALS = 8;
export const PROTECTED = 16;
/** Every effect has this bit, with a file or without. */
export const ANYTHING = 32;

export function bitsOf(groups: readonly FileGroup[] | undefined): number {
  let bits = 0;
  if (groups === undefined) return bits;
  for (let index = 0; index < groups.length; index++) bits |= bitOf(groups[index]);
  return bits;
}

function bitOf(group: FileGroup | undefined): number {
  switch (group) {
    case "project":
      return PROJECT;
    case "outside":
      return OUTSIDE;
    case "scratch":
      return SCRATCH;
    case "credentials":
      return CREDENTIALS;
    case "protected":
      return PROTECTED;
    default:
      return 0;
  }
}
