import { quoted } from "../../input/printable.js";
import { findProgram } from "../programs/list.js";
import { type Arg, concatenated, doubted, isExact, joined, literal, unknownArg } from "./arg.js";
import { Call } from "./call.js";
import { visitExpansions } from "./expansions.js";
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
export function prepareCall({ name, prefix, suffix }: Command, scope: Scope): Call {
  const args: Arg[] = [];
  const call = new Call(scope.session, scope.state, scope.stdin, args);
  if (name) expandWord(name, call, args);
  for (const item of suffix) {
    if (item.type === "Word") expandWord(item, call, args);
    else if (item.type === "Assignment") args.push(declaration(item, call));
  }
  // Assignments come last for a program, whose own words do not see them.
  for (const item of prefix) if (item.type !== "Assignment") redirect(item, call);
  for (const item of suffix) if (item.type !== "Word" && item.type !== "Assignment") redirect(item, call);
  for (const item of prefix) {
    if (item.type !== "Assignment") continue;
    const values = valuesAssigned(item, call);
    if (args.length === 0) assign(call, item.name, values);
    else if (item.name !== "IFS" || args[0]?.text !== "read") assignForProgram(call, item.name, joined(values, " "));
  }
  return call;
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
  const isArray = value.type !== "Word" || (scope.state.variables.get(name)?.length ?? 0) > 1;
  if (index || (isArray && (append || value.type === "Word"))) return [unknownArg(text, joined(values, "").downloaded)];
  return append ? [joined([...valuesOf(name, scope), ...values], "")] : values;
}

/** `NAME=value` after `export` and its like, as one argument. */
function declaration(assignment: Assignment, scope: Scope): Arg {
  const value = joined(valuesAssigned(assignment, scope), " ");
  const whole = { ...concatenated(literal(`${assignment.name}=`), value), numeric: value.numeric };
  return assignment.value.type === "Word" ? whole : doubted(whole, assignment.text);
}

/** Finds the program that the call's first word names, and has its table say what it does. */
export function runProgram(call: Call): void {
  const word = call.args[0];
  if (!word) return;
  call.args = call.args.slice(1);
  const slash = word.text.lastIndexOf("/") + 1;
  call.name = slash === 0 ? word.text : word.text.slice(slash);
  if (!isExact(word)) {
    if (word.downloaded) call.does("download-and-execute");
    call.unresolved(word);
  }

  const found = findProgram(call.name);
  const folder = word.text.slice(0, slash);
  if (slash > 0 && !SYSTEM_FOLDER.test(folder)) runLocated(call, word, found !== undefined && TOOL_FOLDER.test(folder));
  if (slash > 0 && call.name.endsWith(".py")) return;
  if (found) {
    if (found.isGuess) call.session.unknown(`${quoted(word.text)} may or may not be ${found.name}`);
    call.name = found.name;
    found.program(call);
  } else if (slash === 0 || SYSTEM_FOLDER.test(folder)) {
    if (word.unsure === undefined) call.session.effects.push({ kind: "run", program: call.name, unfamiliar: true });
  }
}

/** A program that is named by its path. If it has a familiar name, it is also judged as that program. */
function runLocated(call: Call, path: Arg, isProjectTool: boolean): void {
  const isPython = call.name.endsWith(".py");
  if (isPython) return void call.run([literal("python"), path, ...call.args]);
  for (const effect of call.runFile(path)) {
    effect.unfamiliar = true;
    // A rule for `make` must not allow `./make`.
    if (!isProjectTool || !effect.files?.includes("project")) effect.program = path.text;
  }
}
