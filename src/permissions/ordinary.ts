// Most paths are like `docs/notes.txt`. One pass over such a path settles what would otherwise take several searches.
import { SIGNS_OF_SECRETS } from "./credentials.js";

const LONGEST = 200;
const SLASH = 0x2f;
const SLOTS = 8192;
const NO_WORD = 1;

const OTHER = 0;
const BETWEEN_WORDS = 1;
const IN_WORD = 2;
const STAR = 0x2a;
const CHARACTERS = new Uint8Array(128).map((_, code) => {
  const character = String.fromCharCode(code);
  return /[a-z\d]/i.test(character) ? IN_WORD : /[/._*-]/.test(character) ? BETWEEN_WORDS : OTHER;
});

/** Folds the case of a letter, and leaves a digit as it is. */
function hashed(hash: number, code: number): number {
  return (hash * 37 + (code | 0x20)) & (SLOTS - 1);
}

/** By a word's hash. A harmless word that shares a slot only sends its path the long way. */
const IS_SIGN = new Uint8Array(SLOTS);
for (const sign of SIGNS_OF_SECRETS) {
  IS_SIGN[[...sign].reduce((hash, letter) => hashed(hash, letter.charCodeAt(0)), NO_WORD)] = 1;
}

/**
 * True for a path that is relative, needs no tidying, is safe to print and holds no sign of a secret.
 * False says nothing: the path then gets every check.
 */
export function isOrdinaryPath(path: string): boolean {
  if (path.length > LONGEST) return false;
  let hash = NO_WORD;
  let mayEnd = false;
  for (let at = 0; at < path.length; at++) {
    const code = path.charCodeAt(at);
    const type = code < CHARACTERS.length ? CHARACTERS[code] : OTHER;
    if (type === IN_WORD) hash = hashed(hash, code);
    else if (type === OTHER || IS_SIGN[hash] === 1 || (code === SLASH && !mayEnd)) return false;
    else hash = NO_WORD;
    mayEnd = type === IN_WORD || code === STAR;
  }
  return mayEnd && IS_SIGN[hash] === 0;
}

let last = { root: "/", isOrdinary: false };

/** Below a root such as `~/.ssh`, an ordinary path is a secret all the same. */
export function isOrdinaryRoot(root: string): boolean {
  if (root !== last.root) {
    const words = root.toLowerCase().split(/[^a-z\d]+/);
    last = { root, isOrdinary: root !== "/" && !words.some((word) => SIGNS_OF_SECRETS.includes(word)) };
  }
  return last.isOrdinary;
}
