import { quoted } from "../../input/printable.js";
import { findProgram } from "../programs/list.js";
import { revised, unknownArg } from "./arg.js";
import type { Call } from "./call.js";
import { at, once } from "./flow.js";
import type { Scope } from "./session.js";
import { changed, type Flow, merge, type State, withVariable } from "./state.js";
import type * as Syntax from "./syntax.js";

/** The body is judged here as well as at each call, since a later line could call it. */
export function define(node: Syntax.Function, scope: Scope): State {
  const { session, state } = scope;
  const name = node.name.value;
  if (findProgram(name) || state.functions.has(name) || name === "command_not_found_handle") {
    session.unknown(`the function ${quoted(name)} takes the place of another command`);
  }
  walkBody(node.body, at(scope, withVariable(state, "@", [revised(unknownArg("$@"), { splits: true })])));
  return session.spend(state.functions.size)
    ? changed(state, { functions: new Map(state.functions).set(name, node) })
    : state;
}

export function callFunction({ body, name }: Syntax.Function, call: Call): void {
  const { session, state } = call;
  if (!session.spend(10 + (body.end - body.pos) / 16)) return;
  // Inside its own body the function is an unknown program, which ends any recursion.
  const functions = new Map(state.functions);
  functions.delete(name.value);
  const inside = withVariable(changed(state, { functions }), "@", call.args);
  const after = once(at(call, inside), (inner) => walkBody(body, inner));
  // What it set may have been local, and it may have been defined in a branch that was not taken.
  call.state = merge(state, after);
}

function walkBody(body: Syntax.Node, scope: Scope): Flow {
  scope.session.functionDepth++;
  const flow = scope.session.interpreter.node(body, scope);
  scope.session.functionDepth--;
  return flow;
}
