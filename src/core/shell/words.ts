import { hasWildcard } from "../permissions/wildcards.js";
import type { Scope } from "./analysis.js";
import { type Arg, asGuess, concatenated, GAP, joined, literal, NUMBER, unknownArg } from "./arg.js";
import { expandBraces } from "./braces.js";
import { arithmetic, parameter, substitution, visitExpansions } from "./expansions.js";
import { parse, type Word, type WordPart } from "./syntax.js";
import { valuesOf } from "./variables.js";

const TILDE = /^(\w+=)?~([\w.+-]*)(?=[/:]|$)/;

/** Adds the arguments that a word becomes, and records whatever its substitutions do. */
export function expandWord(word: Word, scope: Scope, args: Arg[]): void {
  if (hasBraces(word)) expandBracedWord(word, scope, args);
  else expandUnbraced(word, scope, args, false);
}

/** A word where the shell neither splits nor matches wildcards, such as the value of an assignment. */
export function expandValue(word: Word, scope: Scope): Arg {
  const args: Arg[] = [];
  expandUnbraced(word, scope, args, true);
  return joined(args, " ");
}

/** The body of a here-document. */
export function expandText(parts: readonly WordPart[], scope: Scope): Arg {
  const fields = new Fields([], "the here-document");
  addParts(parts, true, fields, scope);
  return joined(fields.finish(), " ");
}

function hasBraces({ parts, text }: Word): boolean {
  const opens = (part: WordPart): boolean =>
    part.type === "BraceExpansion" || ((part.type === "Literal" || part.type === "Glob") && part.text.includes("{"));
  return (parts?.some(opens) ?? text.includes("{")) && /,|\.\./.test(text);
}

/** Braces work on the text before anything else does, so their results are parsed again. */
function expandBracedWord(word: Word, scope: Scope, args: Arg[]): void {
  const texts = scope.analysis.spend(word.text.length / 16) ? expandBraces(word.text) : undefined;
  if (texts?.[0] === word.text) {
    expandUnbraced(word, scope, args, false);
    return;
  }
  const script =
    texts && scope.analysis.spend(texts.length) ? parse(`: ${withHashesEscaped(texts.join(" "))}`) : undefined;
  const command = script?.errors?.length ? undefined : script?.commands[0]?.command;
  if (command?.type === "Command") {
    for (const result of command.suffix) if (result.type === "Word") expandUnbraced(result, scope, args, false);
    return;
  }
  visitExpansions(word, scope);
  const start = /^[\w./-]*/.exec(word.text)?.[0] ?? "";
  const isCounting = /^\{\d+\.\.\d+\}$/.test(word.text);
  args.push(isCounting ? NUMBER : { ...unknownArg(word.text), text: start + GAP, splits: true });
}

/** A `#` that braces put at the start of a word is no comment. */
function withHashesEscaped(words: string): string {
  return words.replace(/(^| )#/g, "$1\\#");
}

function expandUnbraced(word: Word, scope: Scope, args: Arg[], isValue: boolean): void {
  const fields = new Fields(args, word.text);
  const parts = word.parts ?? [{ type: "Literal", text: word.text, value: word.value, pos: word.pos, end: word.end }];
  const first = parts[0];
  const tilde = first?.type === "Literal" ? TILDE.exec(word.text.replaceAll("\\\n", "")) : null;
  if (tilde && first?.type === "Literal") {
    fields.add(concatenated(literal(tilde[1] ?? ""), homeOf(tilde[2] ?? "", scope)));
    fields.add(literal(first.value.slice(tilde[0].length)));
  }
  addParts(tilde ? parts.slice(1) : parts, isValue, fields, scope);
  fields.finish();
  if (hasStrayDollar(word.text, parts)) scope.analysis.unknown("a stray $ leaves doubt about how a word is split");
}

/** Bash joins a name across a continued line, and does not split a word that also holds a lone `$`. */
function hasStrayDollar(text: string, parts: readonly WordPart[]): boolean {
  if (/\$\w{0,200}\\\n/.test(text)) return true;
  return (
    parts.some((part) => part.type === "Literal" && part.text.includes("$")) &&
    parts.some(({ type }) => type.endsWith("Expansion"))
  );
}

function homeOf(user: string, scope: Scope): Arg {
  if (user === "" || user === "+") return joined(valuesOf(user === "" ? "HOME" : "PWD", scope), " ");
  if (/^[+-]?\d*$/.test(user)) return unknownArg(`~${user}`);
  return asGuess(literal(user === "root" ? "/root" : `/home/${user}`), `~${user}`);
}

function addParts(parts: readonly WordPart[], isQuoted: boolean, fields: Fields, scope: Scope): void {
  for (const part of parts) {
    switch (part.type) {
      case "Literal":
        if (part.value !== "" || isQuoted) fields.add(literal(part.value));
        break;
      case "SingleQuoted":
        fields.add(literal(part.value));
        break;
      case "AnsiCQuoted":
        // The shell ends the string at a zero byte.
        fields.add(literal(part.value.split(GAP, 1).join("")));
        break;
      case "DoubleQuoted":
      case "LocaleString":
        if (part.parts.length === 0) fields.add(literal(""));
        addParts(part.parts, true, fields, scope);
        break;
      case "Glob":
        fields.add(globOf(part, isQuoted, scope));
        break;
      case "SimpleExpansion":
      case "ParameterExpansion":
        fields.addValues(parameter(part, scope, expandValue), isQuoted);
        break;
      case "CommandExpansion":
        fields.addValues([substitution(part, scope)], isQuoted);
        break;
      case "ProcessSubstitution":
        fields.add({ ...literal("/dev/fd/63"), downloaded: substitution(part, scope).downloaded });
        break;
      case "ArithmeticExpansion":
        arithmetic(part.expression, scope);
        fields.add(NUMBER);
        break;
      case "BraceExpansion":
      case "ExtendedGlob":
        visitExpansions(part, scope);
        if (part.type === "ExtendedGlob" && !isQuoted)
          scope.analysis.unknown("shells read an extended wildcard in different ways");
        fields.add(part.type === "BraceExpansion" && !part.parts ? literal(part.text) : unknownArg(part.text));
    }
  }
}

function globOf(part: Extract<WordPart, { type: "Glob" }>, isQuoted: boolean, scope: Scope): Arg {
  if (part.parts?.some(({ type }) => type !== "Literal")) {
    visitExpansions(part, scope);
    return unknownArg(part.text);
  }
  return { ...literal(part.value), glob: !isQuoted };
}

const LONGEST_ARGUMENT = 2 ** 21;

/** Gathers the pieces of one word into arguments. */
class Fields {
  private current: Arg | undefined;

  constructor(
    private readonly args: Arg[],
    private readonly written: string,
  ) {}

  add(piece: Arg): void {
    const { current } = this;
    const fits = !current || current.text.length + piece.text.length < LONGEST_ARGUMENT;
    this.current = current ? concatenated(current, fits ? piece : unknownArg(this.written)) : piece;
  }

  /** Unquoted values are split at white space, and their wildcards come alive. */
  addValues(values: readonly Arg[], isQuoted: boolean): void {
    for (const [index, value] of values.entries()) {
      if (index > 0) this.finish();
      if (isQuoted) {
        this.add(value);
        continue;
      }
      const splits = value.unsure !== undefined && !value.numeric;
      for (const [position, text] of value.text.split(/[ \t\n]+/).entries()) {
        if (position > 0) this.finish();
        if (text !== "" || splits) this.add({ ...value, text, splits, glob: hasWildcard(text) });
      }
    }
  }

  finish(): Arg[] {
    const { current } = this;
    if (current) this.args.push(current.unsure === undefined ? current : { ...current, unsure: this.written });
    this.current = undefined;
    return this.args;
  }
}
