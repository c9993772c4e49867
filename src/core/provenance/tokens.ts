// Values and text are compared token by token, after escapes, Unicode forms and case have been evened out.

/** A way to cut text into tokens. */
export interface Tokeniser {
  pattern: RegExp;
  /** The one spelling that stands for all spellings of a token. */
  canonical(token: string): string;
  /** Matches text in which a canonical token may split or respell a run of letters and digits. */
  hidesWords: RegExp;
}

// These scripts put no space around an address, so each of their characters is a token.
const UNSPACED = "\u0e00-\u0e7f\u3000-\u30ff\u3400-\u9fff\uac00-\ud7af";
const INNER = ".:!?=#@";
const PART = `[^\\s"'\`<>()[\\]{}|,;*$€£‘’“”«»—${INNER}${UNSPACED}]+`;
// o'brien@example.com and 1,100 are one token each; Bob's is not.
const JOINT = `[${INNER}]+|['’](?!s(?![\\w@-]|\\.\\w))|(?<=\\d),(?=\\d{3}(?!\\d))`;
const LABEL = "(?!mailto:)[a-z_-]+(?=[:=](?!//))";
const MONTH = "(?:january|february|march|april|may|june|july|august|september|october|november|december)";
// Small numbers are everywhere. The 3 of "May 3", or of a list's third item, neither vouches for the id 3 nor names it.
const COUNTER = `${MONTH}\\s{1,16}\\d\\d?(?![\\w@/-]|[.:]\\w)|\\d{1,3}\\.(?= )(?<=\\n[ \\t]{0,16}\\d+\\.)`;

/**
 * An address, a link, a path or a number is one token, so no part of it stands for the whole, or the whole for a part.
 * Punctuation around it is a token of its own.
 */
export const WHOLE: Tokeniser = {
  pattern: new RegExp(`${COUNTER}|${LABEL}|\\.{0,2}${PART}(?:(?:${JOINT})${PART}){0,9999}|\\S`, "gi"),
  canonical(token) {
    const lower = token.toLowerCase();
    return lower.length > 1 && DATE_OR_LINK.test(lower) ? canonicalLink(lower.replace(/\s+/, " ")) : lower;
  },
  hidesWords: /%[\da-f]{2}/i,
};

/** Only the letters and digits: what survives of a value that a tool takes apart. Dates and times stay whole. */
export const PIECES: Tokeniser = {
  pattern: new RegExp(`\\d{4}-\\d\\d-\\d\\d|\\d\\d?:\\d\\d|[${UNSPACED}]|[^\\0-/:-@[-\`{-\xbf\\s${UNSPACED}]+`, "g"),
  // The lower case of Σ depends on whether a word ends there, which taking a value apart can change.
  canonical: (token) => token.toLowerCase().replaceAll("ς", "σ"),
  hidesWords: /\d[-:]\d/,
};

/** Matches only where both tokenisers are between tokens, whatever came before. A space may be inside "May 3". */
export const TOKEN_BOUNDARY: RegExp = new RegExp(
  `(?<![a-z\\s])\\s|\\s(?![\\s\\d])|,(?!\\d)|["<>()[\\]{}|;${UNSPACED}]`,
  "gi",
);

export function tokensOf(text: string, { pattern, canonical }: Tokeniser): string[] {
  return (normalised(text).match(pattern) ?? []).map(canonical);
}

const DATE_OR_LINK = /[\s/:]/;
const SCHEME = /^(?:https?:\/\/(?=[^/@.]+\.[^/@]+(?:\/|$))|mailto:)/;
const HOST_AND_PATH = /^([^/.]+\.[^/]+)(\/.*)$/;

function canonicalLink(token: string): string {
  const link = token.replace(SCHEME, "");
  const [, host, path] = HOST_AND_PATH.exec(link) ?? [];
  if (host === undefined || path === undefined) return link;
  // `decodeURI` leaves the escapes that would change a link's structure.
  return host + attemptDecoding(path.includes("?") ? path : path.replace(/\/$/, ""));
}

function attemptDecoding(path: string): string {
  try {
    return path.includes("%") ? decodeURI(path).toLowerCase() : path;
  } catch {
    return path;
  }
}

/** One Unicode form. Look-alike letters of other scripts stay different, as they are to a mail server. */
export function normalised(text: string): string {
  // The lower case of U+0130 is an ASCII letter and a dot, so it has to be cut into tokens as those two.
  return /[^\0-\x7f]/.test(text) ? text.normalize("NFKC").replaceAll("\u0130", "I\u0307") : text;
}

const ESCAPE =
  /\\\r?\n[ \t]*|\\(?:u[\da-f]{4}|x[\da-f]{2}|[nrt "'/\\])|&(?:#\d{1,7}|#x[\da-f]{1,6}|[a-z]{2,6});|(?:%[\da-f]{2}){1,999}|[\xad\u200b-\u200f\u2060\ufeff]/gi;

const BACKSLASHED: Record<string, string> = { n: "\n", r: "\r", t: "\t" };
const ENTITIES = new Map(
  Object.entries({
    amp: "&",
    lt: "<",
    gt: ">",
    quot: '"',
    apos: "'",
    nbsp: " ",
    commat: "@",
    period: ".",
    colon: ":",
    sol: "/",
  }),
);

/** Text as a model reads it: without JSON, YAML, HTML and URL escapes, folded lines or invisible characters. */
export function unescaped(text: string): string {
  return text.replace(ESCAPE, (sequence) => {
    if (sequence.startsWith("\\")) return fromBackslash(sequence.slice(1));
    if (sequence.startsWith("&")) return fromEntity(sequence.slice(1, -1).toLowerCase()) ?? sequence;
    return sequence.startsWith("%") ? fromPercent(sequence) : "";
  });
}

function fromBackslash(code: string): string {
  if (/^[\r\n]/.test(code)) return "";
  return code.length > 1 ? String.fromCharCode(Number.parseInt(code.slice(1), 16)) : (BACKSLASHED[code] ?? code);
}

function fromEntity(name: string): string | undefined {
  if (!name.startsWith("#")) return ENTITIES.get(name);
  const point = Number(`0${name.slice(1)}`);
  return point <= 0x10ffff ? String.fromCodePoint(point) : undefined;
}

function fromPercent(sequence: string): string {
  try {
    return decodeURIComponent(sequence);
  } catch {
    return sequence;
  }
}
