import { quoted } from "../../input/printable.js";
import { hasCredentialName } from "../credentials.js";
import { baseName } from "../paths.js";
import { type Arg, concatenated, doubted, GAP, isExact, literal, revised, unknownArg, withText } from "../shell/arg.js";
import type { Call, Programs } from "../shell/call.js";
import { words } from "../words.js";
import { substituted } from "./arguments.js";
import { use } from "./roles.js";
import { each, orHere, program } from "./table.js";

const FLAGS = new Set(
  words(`( ) ! , -not -a -and -o -or -print -print0 -ls -prune -quit -empty -true -false -depth -d -xdev -mount -noleaf
    -daystart -readable -writable -executable -nouser -nogroup -follow --help --version`),
);
const TESTS =
  /^-(?:i?(?:name|lname|path|wholename|regex)|regextype|x?type|m(?:ax|in)depth|[acmB](?:time|min)|size|perm|user|group|[ug]id|links|inum|fstype|used|printf|newer[acmB]t)$/;

/** A name that no settings file or hook has. A search for anything else may find those in hidden folders too. */
const ORDINARY_NAME = /\.(?!(?:json|ya?ml|toml|sh)$)\w+$|^(?:__pycache__|node_modules)$/;

/** What `{}` stands for below one starting point. */
function resultsBelow(start: Arg, name: Arg | undefined, isShallow: boolean): Arg[] {
  if (!name) return [revised(start, { recursive: true })];
  const below = (folders: string): Arg => revised(concatenated(start, name, folders), { glob: true });
  if (isShallow)
    return [below("/"), ...(name.text.startsWith("*") && !ORDINARY_NAME.test(name.text) ? [below("/.")] : [])];
  return ORDINARY_NAME.test(name.text) ? [below("/**/")] : [below("/**/"), below("/.*/**/")];
}

/** The one `-name` that every result must match, if the expression is simple enough to tell. */
function requiredName(expression: readonly Arg[]): Arg | undefined {
  const action = expression.findIndex(({ text }) => /^-(?:delete|exec|execdir|ok|okdir|print0?)$/.test(text));
  if (expression.some(({ text }) => /^(?:-or?|,|\()$/.test(text))) return undefined;
  const tests = action < 0 ? expression : expression.slice(0, action);
  const at = tests.findIndex(({ text }, index) => text === "-name" && !isNegated(tests, index));
  const name = at < 0 ? undefined : tests[at + 1];
  return name && name.unsure === undefined && !/^[*?.]*$|^-|\//.test(name.text) ? name : undefined;
}

/** Secrets that any of the tests asks for by name, however they are combined. */
function secretsNamed(expression: readonly Arg[]): Arg[] {
  return expression.flatMap((word, index) => {
    const isWanted =
      /^-i?(?:name|path|wholename)$/.test(expression[index - 1]?.text ?? "") && !isNegated(expression, index - 1);
    const name = baseName(word.text.slice(-200)).replace(/^\*(?=\.env)/, "");
    return isWanted && expression[index + 1]?.text !== "-prune" && hasCredentialName(`/${name}`)
      ? withText(word, name)
      : [];
  });
}

function isNegated(expression: readonly Arg[], index: number): boolean {
  return /^(?:!|-not)$/.test(expression[index - 1]?.text ?? "");
}

function find(call: Call): void {
  const { args } = call;
  const first = args.findIndex(({ text }) => !/^-(?:[HLPEXsx]|O\d|-)$/.test(text));
  const rest = first < 0 ? [] : args.slice(first);
  const end = rest.findIndex(({ text }) => /^(?:-.|[(!]$)/.test(text));
  const starts = orHere(end < 0 ? rest : rest.slice(0, end));
  const expression = end < 0 ? [] : rest.slice(end);
  const name = requiredName(expression);
  const depths = expression.filter((_, index) => expression[index - 1]?.text === "-maxdepth");
  const isShallow = depths.length === 1 && depths[0]?.text === "1";
  const names = name ? [name] : [...secretsNamed(expression).slice(0, 1), undefined];
  const results = starts.flatMap((start) => names.flatMap((one) => resultsBelow(start, one, isShallow)));
  const followsLinks = args.some(({ text }) => text === "-L" || text === "-follow");
  for (const start of starts) call.read(start, { namesOnly: true, recursive: followsLinks, followsLinks });

  for (let index = 0; index < expression.length; index++) {
    const word = expression[index] as Arg;
    const { text } = word;
    const value = (): Arg => expression[++index] ?? literal("");
    if (!isExact(word)) call.unresolved(word);
    else if (TESTS.test(text)) use(call, "text", revised(value(), { glob: false }));
    else if (/^-(?:[ac]?newer|newer[acmB]{2}|samefile)$/.test(text)) call.list(value());
    else if (/^-(?:fprint0?|fprintf|fls)$/.test(text)) {
      call.write(value());
      if (text === "-fprintf") value();
    } else if (text === "-delete") {
      if (call.session.spend(results.length)) for (const result of results) call.delete(result);
    } else if (/^-(?:exec|ok)(?:dir)?$/.test(text)) {
      const command = commandAt(expression, index + 1);
      index += command.length + 1;
      // A word that is not known could be the `;`, with more actions after it.
      for (const arg of command) if (arg.splits || arg.text === GAP) call.unresolved(arg);
      execute(call, text.endsWith("dir"), command, results);
    } else if (!FLAGS.has(text)) call.unknown(`has ${quoted(text)}, which could write or run something`);
  }
  call.output = results[0];
}

function commandAt(expression: readonly Arg[], start: number): Arg[] {
  let end = start;
  while (end < expression.length) {
    const { text } = expression[end] as Arg;
    if (text === ";" || (text === "+" && expression[end - 1]?.text === "{}")) break;
    end++;
  }
  return expression.slice(start, end);
}

function execute(call: Call, inEachFolder: boolean, command: readonly Arg[], results: readonly Arg[]): void {
  const [cwd] = call.state.cwds;
  for (const result of results) {
    if (!call.session.spend(command.length)) return;
    if (!inEachFolder) call.run(substituted(call, command, "{}", result));
    else {
      const isPlaced = result.text.startsWith("/") || cwd === undefined;
      const path = isPlaced ? result : withText(result, `${cwd}/${result.text}`);
      call.within(unknownArg("each folder")).run(substituted(call, command, "{}", path));
    }
  }
}

const fd = program(
  {
    flags:
      "-HIuisgFaLlp01 --hidden --no-ignore --glob --fixed-strings --absolute-path --full-path --print0 --ignore-case",
    text: "-tedEScj --type --extension --max-depth --exclude --size --color --changed-within --changed-before --max-results",
    list: "--search-path --base-directory",
    unsafe: "-xX --exec --exec-batch",
  },
  (call, { operands: [pattern, ...paths] }) => {
    if (pattern) use(call, "text", pattern);
    const at = call.args.findIndex(({ text }) => /^(?:-[xX]|--exec(?:-batch)?)$/.test(text));
    const command = at < 0 ? [] : call.args.slice(at + 1);
    const own = new Set(at < 0 ? call.args : call.args.slice(0, at));
    for (const path of orHere(paths.filter((operand) => own.has(operand)))) {
      call.list(path);
      if (command.length > 0 && call.session.spend(command.length))
        call.run([...command, revised(doubted(path, "the files found"), { recursive: true })]);
    }
  },
);

export const FINDERS: Programs = { find, ...each("fd fdfind", fd) };
