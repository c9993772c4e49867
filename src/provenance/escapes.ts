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
