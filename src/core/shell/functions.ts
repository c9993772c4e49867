import { quoted } from "../text/printable.js";
import type { Scope } from "./analysis.js";
import { literal, unknownArg } from "./arg.js";
import type { ProgramCall } from "./call.js";
import { runOnce, withState } from "./flow.js";
import { commandText } from "./invocation.js";
import { findProgram } from "./programs/list.js";
import { type Flow, merge, type ShellState, withVariable } from "./state.js";
import type * as Syntax from "./syntax.js";

/** The body is judged here as well as at each call, since a later line could call it. */
export function define(node: Syntax.Function, scope: Scope): ShellState {
  const { analysis, state } = scope;
  const name = node.name.value;
  if (findProgram(name) || state.functions.has(name) || name === "command_not_found_handle") {
    analysis.unknown(`the function ${quoted(name)} takes the place of another command`);
  }
  walkBody(node.body, withState(scope, withVariable(state, "@", [{ ...unknownArg("$@"), splits: true }])));
  return analysis.spend(state.functions.size)
    ? { ...state, functions: new Map(state.functions).set(name, node) }
    : state;
}

export function callFunction({ body, name }: Syntax.Function, call: ProgramCall): void {
  const { analysis, state } = call;
  // If its definition was in a branch that was not taken, a program of that name runs.
  analysis.bareCommands.set(commandText([literal(name.value), ...call.args]), name.value);
  if (!analysis.spend(10 + (body.end - body.pos) / 16)) return;
  // Inside its own body the function is an unknown program, which ends any recursion.
  const functions = new Map(state.functions);
  functions.delete(name.value);
  const inside = withVariable({ ...state, functions }, "@", call.args);
  const after = runOnce(withState(call, inside), (inner) => walkBody(body, inner));
  // What it set may have been local, and it may have been defined in a branch that was not taken.
  call.state = merge(state, after);
}

function walkBody(body: Syntax.Node, scope: Scope): Flow {
  scope.analysis.functionDepth++;
  const flow = scope.analysis.interpreter.node(body, scope);
  scope.analysis.functionDepth--;
  return flow;
}
