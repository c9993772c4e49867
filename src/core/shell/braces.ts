const MOST_WORDS = 512;
const LONGEST_WORD = 2048;
const TOKEN = /\\.|'[^']*'|"(?:\\.|[^"\\])*"|\$\{[^}]*\}|[{,}]/gs;
const SEQUENCE = /^(?:(-?\d{1,9})\.\.(-?\d{1,9})|([a-z])\.\.([a-z])|([A-Z])\.\.([A-Z]))(?:\.\.-?(\d{1,9}))?$/;

/** The words that braces make of a word's source text, or undefined when they are too many or too odd to list. */
export function expandBraces(text: string): string[] | undefined {
  if (text.length > LONGEST_WORD || /\$[('[]|`|[<>]\(/.test(text)) return undefined;
  const words: string[] = [];
  const pending = [text];
  for (let word = pending.pop(); word !== undefined; word = pending.pop()) {
    const group = firstGroup(word);
    if (!group) words.push(word);
    else if (!group.choices || words.length + pending.length + group.choices.length > MOST_WORDS) return undefined;
    else for (const choice of group.choices.reverse()) pending.push(group.before + choice + group.after);
  }
  return words;
}

interface Group {
  before: string;
  choices: string[] | undefined;
  after: string;
}

/** The leftmost pair of braces that expands. */
function firstGroup(text: string): Group | undefined {
  const open: number[][] = [];
  let first: Group | undefined;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token === "{") open.push([index]);
    else if (token === ",") open.at(-1)?.push(index);
    else if (token === "}") {
      const marks = open.pop();
      const start = marks?.[0];
      if (!marks || start === undefined || (first && first.before.length < start)) continue;
      const parts = marks.map((mark, position) => text.slice(mark + 1, marks[position + 1] ?? index));
      const inside = text.slice(start + 1, index);
      // Past a pair that does not expand, as in `{a}b,c}`, bash pairs braces in a way of its own.
      if (parts.length === 1 && !inside.includes("..") && !text.includes("}", index + 1)) continue;
      first = {
        before: text.slice(0, start),
        choices: parts.length > 1 ? parts : sequence(inside),
        after: text.slice(index + 1),
      };
    }
  }
  return first;
}

function sequence(text: string): string[] | undefined {
  const match = SEQUENCE.exec(text);
  if (!match) return undefined;
  const [from = "", to = ""] = text.split("..");
  const isNumeric = match[1] !== undefined;
  const [first, last] = isNumeric ? [Number(from), Number(to)] : [from.charCodeAt(0), to.charCodeAt(0)];
  const step = (Number(match[7]) || 1) * (first <= last ? 1 : -1);
  const length = Math.floor((last - first) / step) + 1;
  if (length > MOST_WORDS) return undefined;
  const width = /^0\d/.test(from) || /^0\d/.test(to) ? Math.max(from.length, to.length) : 0;
  return Array.from({ length }, (_, index) => first + index * step).map((value) =>
    isNumeric ? String(value).padStart(width, "0") : String.fromCharCode(value),
  );
}
