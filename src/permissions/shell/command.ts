import { quoted } from "../../input/printable.js";
import { unfamiliarRun } from "../effect.js";
import { shortList } from "../lists.js";
import { lastSlash } from "../paths.js";
import { type Found, findProgram, listedProgram } from "../programs/list.js";
import {
  type Arg,
  concatenated,
  doubted,
  GAP,
  holdsDownload,
  isExact,
  joined,
  literal,
  revised,
  unknownArg,
} from "./arg.js";
import { boundTo } from "./bindings.js";
import { Call } from "./call.js";
import { visitExpansions } from "./expansions.js";
import { plainValue } from "./plain.js";
import { redirect } from "./redirects.js";
import type { Scope } from "./session.js";
import type { Assignment, Command } from "./syntax.js";
import { assign, assignForProgram, checkArithmetic, valuesOf } from "./variables.js";
import { expandValue, expandWord } from "./words.js";

/** Where a system keeps its programs. `./tools/cat` is not `cat`. */
const SYSTEM_FOLDER = /^(?:\/usr(?:\/local)?|\/opt\/(?:homebrew|local))?\/s?bin\/$/;

/** A project's own copies of the tools that it depends on. */
const TOOL_FOLDER = /(?:^|\/)(?:node_modules\/\.bin|\.?v?env\/(?:bin|Scripts))\/$/;

/** Expands a simple command's words, and applies its assignments and redirections. */
export function prepareCall(node: Command, scope: Scope): Call {
  const { name, prefix, suffix } = node;
  const args = shortList<Arg>();
  const call = new Call(scope.session, scope.state, scope.stdin, args);
  const plainName = name && plainValue(name.text);
  if (plainName !== undefined) call.word = literal(plainName);
  else if (name) expandWord(name, call, args);
  let hasMore = prefix.length > 0;
  for (const item of suffix) {
    if (item.type === "Word") expandWord(item, call, args);
    else if (item.type === "Assignment") args.push(declaration(item, call));
    else hasMore = true;
  }
  call.word ??= args.shift();
  if (hasMore) assignAndRedirect(node, call);
  return call;
}

function assignAndRedirect(node: Command, call: Call): void {
  const { word } = call;
  // A program's own words and redirections do not see its assignments. Without a program, the redirections do.
  if (word) applyRedirects(node, call);
  for (const item of node.prefix) {
    if (item.type !== "Assignment") continue;
    const values = valuesAssigned(item, call);
    if (!word) assign(call, item.name, values);
    else if (item.name !== "IFS" || word.text !== "read") assignForProgram(call, item.name, joined(values, " "));
  }
  if (!word) applyRedirects(node, call);
}

function applyRedirects({ prefix, suffix }: Command, scope: Scope): void {
  for (const item of prefix) if (item.type !== "Assignment") redirect(item, scope);
  for (const item of suffix) if (item.type !== "Word" && item.type !== "Assignment") redirect(item, scope);
}

function valuesAssigned({ name, value, index, append, text }: Assignment, scope: Scope): readonly Arg[] {
  const values: Arg[] = [];
  if (value.type === "Word") values.push(expandValue(value, scope));
  else {
    for (const element of value.elements) expandWord(element, scope, values);
    const subscripts = value.elements.filter((element) => element.text.startsWith("["));
    for (const element of subscripts) checkArithmetic(element.text, scope);
    if (subscripts.length > 0) return [unknownArg(text)];
  }
  if (index) {
    checkArithmetic(index.text, scope);
    visitExpansions(index, scope);
  }
  const isArray = value.type !== "Word" || (boundTo(scope.state.variables, name)?.length ?? 0) > 1;
  if (index || (isArray && (append || value.type === "Word"))) return [unknownArg(text, holdsDownload(values))];
  return append ? [joined([...valuesOf(name, scope), ...values], "")] : values;
}

/** `NAME=value` after `export` and its like, as one argument. */
function declaration(assignment: Assignment, scope: Scope): Arg {
  const value = joined(valuesAssigned(assignment, scope), " ");
  const whole = revised(concatenated(literal(`${assignment.name}=`), value), { numeric: value.numeric });
  return assignment.value.type === "Word" ? whole : doubted(whole, assignment.text);
}

/** Finds the program that the call's first word names, and has its table say what it does. */
export function runProgram(call: Call): void {
  const { word } = call;
  if (!word) return;
  if (!isExact(word)) {
    if (word.downloaded) call.does("download-and-execute");
    call.unresolved(word);
  }
  const listed = listedProgram(word.text);
  if (listed !== undefined) runByName(call, word.text, listed);
  else if (lastSlash(word.text) >= 0) runByPath(call, word);
  else if (word.text !== GAP) runByName(call, word.text, findProgram(word.text));
}

/** These show or compare their words, whatever the words hold. */
const TAKES_ANY_TEXT = /^(?:echo|test|\[|printf|:)$/;

function runByName(call: Call, name: string, found: Found | undefined): void {
  call.name = found?.name ?? name;
  if (!found) {
    call.session.effects.push(unfamiliarRun(name));
    return;
  }
  if (found.isGuess) call.session.unknown(`${quoted(name)} may or may not be ${found.name}`);
  // Tables read a likely text as if it were certain, which is how it can forbid a line. This keeps it from allowing one.
  for (const arg of call.args) if (arg.guessed && !TAKES_ANY_TEXT.test(name)) call.unresolved(arg);
  found.program(call);
}

function runByPath(call: Call, path: Arg): void {
  const folder = path.text.slice(0, lastSlash(path.text) + 1);
  const name = path.text.slice(folder.length);
  if (name.endsWith(".py")) {
    call.run([literal("python"), path, ...call.args]);
    return;
  }
  const found = findProgram(name);
  const isSystem = SYSTEM_FOLDER.test(folder);
  call.name = found?.name ?? name;
  for (const effect of isSystem ? [] : call.runFile(path)) {
    effect.unfamiliar = true;
    // A rule for `make` must not allow `./make`.
    if (!found || !TOOL_FOLDER.test(folder) || !effect.files?.includes("project")) effect.program = path.text;
  }
  // With a familiar name it is also judged as that program, though never as a part of the shell.
  if (found || isSystem) call.run([literal(name), ...call.args]);
}
