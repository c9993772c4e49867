import { normalised, unescaped } from "./tokens.js";

const MARKDOWN_LINK = /\[([^[\]]{0,999})\]\(([^\s()]{0,9999})\)(?![^\s.,;:!?*_|<])/g;
const SCHEME =
  /\b(?:[a-z][a-z\d+]{1,20}:\/\/|(?:https?|ftp|mailto|javascript):(?=\S)|data:\w+\/|www\.)|(?<![\w/:])\/\/(?=[\w[])/i;
const PUNCTUATED_WORD = /(?<!\S)[^\s.:/]*[.:/]\S+/g;
const NAME = /[\p{L}\p{N}\p{M}_.@+-]+/gu;
const HOST = /[^.]\.(?:\p{L}[\p{L}\p{M}]+|xn--[\w-]+)$|^\d{1,3}(?:\.\d{1,3}){3}$/u;
// Common endings that are not top-level domains. `.md`, `.py`, `.sh` and `.zip` are, so those count as links.
const FILE_NAME =
  /\.(?:txt|log|pdf|rtf|od[tsp]|docx?|xlsx?|pptx?|[ct]sv|jsonl?|ya?ml|toml|ini|xml|html?|css|[cm]?[jt]sx?|ipynb|png|jpe?g|gif|svg|webp|wav|ics|tar|gz)$/i;
const CLOSING = new Set(".,;:!?'\"`*_)]}’”»。");

/** Whatever a mail or chat client might make a link of, with or without a scheme, however it is escaped. */
export function linksIn(text: string): string[] {
  const written = linksWritten(text);
  const decoded = unescaped(text);
  if (decoded === text) return [...new Set(written)];
  // Decoding is for links that it reveals. Another spelling of one already found would only fail to be traced.
  const known = new Set(written.flatMap((link) => linksWritten(unescaped(link))));
  return [...new Set([...written, ...linksWritten(decoded).filter((link) => !known.has(link))])];
}

function linksWritten(text: string): string[] {
  const words = normalised(text).replace(MARKDOWN_LINK, " $1 $2 ").match(PUNCTUATED_WORD);
  return words?.flatMap(linksInWord) ?? [];
}

/** A link runs to the end of its word, so that nothing can ride along behind a trusted start. */
function linksInWord(word: string): string[] {
  // A tag ends a link, unless an @ further on could turn all that went before into a user name.
  const start = word.search(SCHEME);
  const pieces = start >= 0 && word.includes("@", start) ? [word] : word.split(/(?<=["'])\/>|[<>]/);
  return pieces.flatMap((piece) => {
    const starts = [piece.search(SCHEME), bareHostIn(piece)].filter((index) => index >= 0);
    return starts.length > 0 ? [withoutClosing(piece.slice(Math.min(...starts)))] : [];
  });
}

function bareHostIn(word: string): number {
  NAME.lastIndex = 0;
  for (let match = NAME.exec(word); match; match = NAME.exec(word)) {
    const { 0: run, index } = match;
    const lead = run.search(/[\p{L}\p{N}]/u);
    const name = withoutClosing(run.slice(Math.max(lead, 0)));
    const hasPath = /^(?:[/\\]|[?#:]\w)/.test(word.slice(index + run.length, index + run.length + 2));
    if (HOST.test(name) && (hasPath || !(name.includes("@") || FILE_NAME.test(name)))) return index + lead;
  }
  return -1;
}

function withoutClosing(link: string): string {
  const keepsBracket = link.includes("(");
  let end = link.length;
  while (CLOSING.has(link.charAt(end - 1)) && !(keepsBracket && link[end - 1] === ")")) end--;
  return link.slice(0, end);
}
