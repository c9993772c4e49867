// Wildcards within one name: `*`, `?` and `[…]`. No regular expression is built, so no pattern can be slow.

const LONGEST_SET = 80;

export function hasWildcard(text: string): boolean {
  return /[*?[]/.test(text);
}

/** Whether `pattern` matches the whole of `name`. A leading dot is not special here. */
export function matchesName(pattern: string, name: string): boolean {
  // A folder may really be called `[id]`.
  if (pattern === name) return true;
  let at = 0;
  let afterStar = -1;
  let retryFrom = 0;
  for (let position = 0; position < name.length; ) {
    if (pattern[at] === "*") {
      afterStar = ++at;
      retryFrom = position;
      continue;
    }
    const next = afterCharacter(pattern, at, name.charAt(position));
    if (next !== undefined) {
      at = next;
      position++;
    } else if (afterStar >= 0) {
      at = afterStar;
      position = ++retryFrom;
    } else return false;
  }
  while (pattern[at] === "*") at++;
  return at === pattern.length;
}

/** Where the pattern goes on after matching one character, or undefined if it does not match. */
function afterCharacter(pattern: string, at: number, character: string): number | undefined {
  const first = pattern[at];
  if (first !== "[") return first === "?" || first === character ? at + 1 : undefined;
  const set = /^\[([!^]?)(\]?(?:\[[:=.][^\]]*\]|[^\]])*)\]/.exec(pattern.slice(at, at + LONGEST_SET));
  // A set that is too long to read is taken to match.
  if (!set && pattern.includes("]", at + LONGEST_SET)) return pattern.indexOf("]", at + LONGEST_SET) + 1;
  if (!set) return character === "[" ? at + 1 : undefined;
  const [whole, negated, members = ""] = set;
  // What a named class holds depends on the locale, so it is taken to match.
  const named = /\[[:=.]/.test(members);
  const ranges = [...members.matchAll(/(.)(?:-(.))?/gs)];
  const listed = ranges.some(([, from = "", to = from]) => from <= character && character <= to);
  return named || listed !== Boolean(negated) ? at + whole.length : undefined;
}

/** As a shell matches: a hidden name needs a pattern that starts with a dot. */
export function globMatchesName(glob: string, name: string): boolean {
  return (name[0] !== "." || glob[0] === ".") && matchesName(glob, name);
}

/** Whether some name could match both. It compares their fixed starts and ends, and so errs towards true. */
export function mayShareName(a: string, b: string): boolean {
  const start = (pattern: string): string => pattern.replace(/[*?[].*/s, "");
  const end = (pattern: string): string =>
    pattern.slice(Math.max(...[..."*?]"].map((c) => pattern.lastIndexOf(c))) + 1);
  return (
    (start(a).startsWith(start(b)) || start(b).startsWith(start(a))) &&
    (end(a).endsWith(end(b)) || end(b).endsWith(end(a)))
  );
}
