/** A way to cut lower-case text into the units that are compared. */
export interface Tokeniser {
  pattern: RegExp;
  canonical(token: string): string;
  /** Its one token is the whole text. */
  spansText?: boolean;
}

/** Text in one Unicode form, and in lower case at the same positions. */
export interface Form {
  text: string;
  lower: string;
}

export interface Span {
  start: number;
  end: number;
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
  pattern: new RegExp(`${COUNTER}|${LABEL}|\\.{0,2}${PART}(?:(?:${JOINT})${PART}){0,9999}|\\S`, "g"),
  canonical: (token) => (IRREGULAR.test(token) ? canonicalLink(token.replace(/\s+/, " ")) : token),
};

/** Only the letters and digits: what survives of a value that a tool takes apart. Dates and times stay whole. */
export const PIECES: Tokeniser = {
  pattern: new RegExp(`\\d{4}-\\d\\d-\\d\\d|\\d\\d?:\\d\\d|[${UNSPACED}]|[^\\0-/:-@[-\`{-\xbf\\s${UNSPACED}]+`, "g"),
  canonical: (token) => token,
};

/** For a trusted field, which vouches for its whole value and for nothing inside it. */
export const ENTIRE: Tokeniser = {
  pattern: /\S[\s\S]*/g,
  canonical: (text) => tokensOf(text, WHOLE).join(" "),
  spansText: true,
};

const IRREGULAR = /[\s/:]/;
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

const NOT_ASCII = /[^\0-\x7f]/;

/** One Unicode form. Look-alike letters of other scripts stay different, as they are to a mail server. */
export function inOneForm(text: string): string {
  // U+0130 is the one letter whose lower case is longer, which would shift every position after it.
  return NOT_ASCII.test(text) ? text.normalize("NFKC").replaceAll("\u0130", "I\u0307") : text;
}

export function formOf(written: string): Form {
  const text = inOneForm(written);
  return { text, lower: text.toLowerCase() };
}

export function tokensOf(text: string, { pattern, canonical }: Tokeniser): string[] {
  return (formOf(text).lower.match(pattern) ?? []).map(canonical);
}
