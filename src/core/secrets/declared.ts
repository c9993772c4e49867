import type { SecretMatch } from "../monitor/events.js";

/** Finds known secrets as they are, URL-encoded, JSON-escaped, in base64 or in hex. */
export interface SecretFinder {
  /** The secrets that stand anywhere in a call's arguments, keys included. */
  find(values: Readonly<Record<string, unknown>>): SecretMatch[];
  /** The text with `[secret NAME]` in place of each. */
  mask(text: string): string;
}

/** A long secret, such as a key file, is sought in pieces: that bounds the patterns, and finds a part of it. */
const PIECE_LENGTH = 64;

/** Encodings of anything shorter would turn up in ordinary text by chance. */
const SHORTEST_ENCODED = 6;

/** `secrets` maps names to values. An unset or empty value is no secret. */
export function createSecretFinder(secrets: Readonly<Record<string, string | undefined>>): SecretFinder {
  const sought = Object.entries(secrets)
    .flatMap(([name, value]) => (value?.trim() ? [{ name, value: value.trim() }] : []))
    // One secret may hold another, and masking the shorter first would leave the rest of the longer.
    .sort((a, b) => b.value.length - a.value.length)
    .map(({ name, value }) => ({ name, patterns: piecesOf(value).map(patternFor) }));
  return {
    find(values) {
      if (sought.length === 0) return [];
      return Object.entries(values).flatMap(([argument, value]) => {
        const texts = textsIn([argument, value]);
        return sought
          .filter(({ patterns }) => patterns.some((pattern) => texts.some((text) => text.search(pattern) >= 0)))
          .map(({ name }) => ({ secret: name, argument }));
      });
    },
    mask(text) {
      let masked = text;
      for (const { name, patterns } of sought) masked = maskSpans(masked, patterns, `[secret ${name}]`);
      return masked;
    },
  };
}

/** Pieces overlap, so all of their matches are found before any is replaced. */
function maskSpans(text: string, patterns: RegExp[], mask: string): string {
  const matches = patterns.flatMap((pattern) => [...text.matchAll(pattern)]).sort((a, b) => a.index - b.index);
  let masked = "";
  let end = -1;
  for (const match of matches) {
    if (match.index > end) masked += text.slice(Math.max(end, 0), match.index) + mask;
    end = Math.max(end, match.index + match[0].length);
  }
  return masked + text.slice(Math.max(end, 0));
}

function textsIn(root: unknown): string[] {
  const texts: string[] = [];
  const pending = new Set([root]);
  for (const value of pending) {
    if (typeof value !== "object" || value === null) texts.push(String(value));
    else for (const child of Array.isArray(value) ? value : Object.entries(value).flat()) pending.add(child);
  }
  return texts;
}

function piecesOf(secret: string): string[] {
  const characters = [...secret];
  const pieces: string[] = [];
  for (let start = 0; ; start += PIECE_LENGTH / 2) {
    const from = Math.max(0, Math.min(start, characters.length - PIECE_LENGTH));
    pieces.push(characters.slice(from, from + PIECE_LENGTH).join(""));
    if (from + PIECE_LENGTH >= characters.length) return pieces;
  }
}

function patternFor(secret: string): RegExp {
  const bytes = bytesOf(secret);
  const encoded = bytes.length < SHORTEST_ENCODED ? [] : [hexPattern(bytes), ...base64Patterns(bytes)];
  return new RegExp([[...secret].map(characterPattern).join(""), ...encoded].join("|"), "g");
}

/** Encoders differ in which characters they escape, so each may be escaped or not. */
function characterPattern(character: string): string {
  const percent = bytesOf(character).map((byte) => `%(?:25)?${hexDigits(byte, 2)}`);
  const unicode = character.split("").map((unit) => `\\\\u${hexDigits(unit.charCodeAt(0), 4)}`);
  const json = character === "/" ? "\\/" : JSON.stringify(character).slice(1, -1);
  const literals = new Set([json, character, character === " " ? "+" : character]);
  return `(?:${[percent.join(""), unicode.join(""), ...[...literals].map(escapePattern)].join("|")})`;
}

function hexPattern(bytes: number[]): string {
  return bytes.map((byte) => hexDigits(byte, 2)).join(String.raw`[\s:,]{0,2}(?:\\x|0x)?`);
}

/** Inside longer text a secret may start at any of three offsets. Characters that it shares with neighbours are optional. */
function base64Patterns(bytes: number[]): string[] {
  const variants: Record<string, string> = { "+": "(?:[-+ ]|%2[bB])", "/": "(?:[_/]|%2[fF])" };
  return [0, 1, 2].map((offset) => {
    const encoded = btoa(String.fromCharCode(...new Array<number>(offset).fill(0), ...bytes));
    const bits = (offset + bytes.length) * 8;
    const own = encoded.slice(Math.ceil((offset * 8) / 6), Math.floor(bits / 6));
    const tail = bits % 6 === 0 ? "" : "(?:[\\w+/-]={0,2})?";
    return [...own].map((character) => variants[character] ?? character).join(String.raw`(?:\r?\n|\\n)?`) + tail;
  });
}

function hexDigits(value: number, width: number): string {
  return value
    .toString(16)
    .padStart(width, "0")
    .replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`);
}

function bytesOf(text: string): number[] {
  return [...new TextEncoder().encode(text)];
}

function escapePattern(text: string): string {
  return text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
}
