// Follows a line's control flow. Every branch is judged, whether or not it would be taken.
import { oneLine } from "../../input/printable.js";
import { type Arg, doubted, revised, unknownArg } from "./arg.js";
import { prepareCall, runProgram } from "./command.js";
import { arithmetic, visitExpansions } from "./expansions.js";
import { at, either, ending } from "./flow.js";
import { callFunction, define } from "./functions.js";
import { repeat, walkFor } from "./loops.js";
import { redirect } from "./redirects.js";
import type { Interpreter, Scope, Session } from "./session.js";
import { type Flow, merge, type State } from "./state.js";
import type * as Syntax from "./syntax.js";
import { type Node, parse } from "./syntax.js";
import { conditional } from "./test-expression.js";

export const INTERPRETER: Interpreter = {
  line: (text, scope) => walkScript(parse(text), scope),
  script: walkScript,
  node: walk,
  program: runProgram,
};

/** The parser repairs bad input. What it makes of it can still forbid a line, but never allow it. */
function walkScript(script: Syntax.ParsedScript | undefined, scope: Scope): Flow {
  const fault = script ? script.errors?.[0]?.message : "a substitution cannot be read";
  if (fault !== undefined) scope.session.unknown(`syntax error: ${oneLine(fault, 80)}`);
  return walkList(script?.commands ?? [], scope);
}

function walkList(statements: readonly Syntax.Statement[], scope: Scope): Flow {
  const { session } = scope;
  if (!session.enter()) return either(scope.state);
  let { state } = scope;
  let flow: Flow | undefined;
  const sinks = session.sinks.length;
  for (let index = 0; index < statements.length; index++) {
    const { command, background } = statements[index] as Syntax.Statement;
    if (flow !== undefined) state = ending(flow) ?? state;
    flow = walk(command, state === scope.state ? scope : at(scope, state));
    if (session.sinks.length > sinks) feedSinks(session, false, sinks);
    if (background) flow = either(state);
    else if (state.exitsOnError && command.type === "Command" && session.isAtTop) flow = either(flow.ok);
  }
  session.leave();
  return flow ?? either(state);
}

function walk(node: Node, scope: Scope): Flow {
  switch (node.type) {
    case "Command":
      return walkCommand(node, scope);
    case "CompoundList":
      return walkList(node.commands, scope);
    case "AndOr":
      return walkAndOr(node, scope);
    case "Pipeline":
      return walkPipeline(node, scope);
    case "BraceGroup":
      return walk(node.body, scope);
    case "Subshell":
      walk(node.body, scope);
      return either(scope.state);
    case "Redirected":
      return walkRedirected(node, at(scope, scope.state));
    case "If":
      return walkIf(node, scope);
    case "Case":
      return walkCase(node, at(scope, scope.state));
    case "For":
    case "Select":
      return walkFor(node, at(scope, scope.state));
    case "While":
      return repeat(node, scope, (inner) => walk(node.body, at(inner, passThrough(node.clause, inner))));
    case "ArithmeticFor":
      return repeat(node, calculated([node.initialize], scope), (inner) =>
        walk(node.body, calculated([node.test, node.update], inner)),
      );
    case "ArithmeticCommand":
      scope.session.hasIdleCommand = true;
      return either(calculated([node.expression], scope).state);
    case "TestCommand":
      scope.session.hasIdleCommand = true;
      return either(conditional(node.expression, at(scope, scope.state)));
    case "Function":
      return either(define(node, scope));
    case "Coproc":
      scope.session.unknown("coproc keeps a command running beside the shell");
      walk(node.body, scope);
      return either(scope.state);
  }
}

/** The state after a node, however it ends. */
function passThrough(node: Node, scope: Scope): State {
  return ending(walk(node, scope)) ?? scope.state;
}

function calculated(expressions: readonly (Syntax.ArithmeticExpression | undefined)[], scope: Scope): Scope {
  const inner = at(scope, scope.state);
  for (const expression of expressions) arithmetic(expression, inner);
  return inner;
}

function walkCommand(node: Syntax.Command, scope: Scope): Flow {
  const { session } = scope;
  const { downloads } = session;
  const firstEffect = session.effects.length;
  const sinks = session.sinks.length;
  const call = prepareCall(node, scope);
  const { functions } = call.state;
  const defined = functions.size > 0 ? functions.get(call.word?.text ?? "") : undefined;
  if (defined !== undefined) callFunction(defined, call);
  else runProgram(call);
  const hasDownload = session.downloads > downloads || call.stdin?.downloaded === true;
  if (hasDownload) session.noteDownloads(firstEffect);
  if (session.sinks.length > sinks) feedSinks(session, hasDownload, sinks);
  session.output = call.output;
  session.hasIdleCommand ||= session.effects.length === firstEffect;
  const flow = call.flow ?? either(call.state);
  return flow.failed !== scope.state && node.name && node.redirects.length > 0 ? orNotAtAll(flow, scope) : flow;
}

/** A command does not run when one of its redirections fails. */
function orNotAtAll({ ok, failed }: Flow, { state }: Scope): Flow {
  return { ok, failed: merge(failed, state) };
}

function feedSinks(session: Session, downloaded: boolean, first: number): void {
  const fed = session.sinks.slice(first);
  session.sinks = session.sinks.slice(0, first);
  for (const { script, state } of fed) {
    walkScript(script, { session, state, stdin: piped(undefined, downloaded) });
  }
}

function walkRedirected(node: Syntax.Redirected, scope: Scope): Flow {
  const { session } = scope;
  const { downloads } = session;
  const firstEffect = session.effects.length;
  for (const redirection of node.redirects) redirect(redirection, scope);
  const lastEffect = session.effects.length;
  const flow = walk(node.command, scope);
  if (session.downloads > downloads) session.noteDownloads(firstEffect, lastEffect);
  return orNotAtAll(flow, scope);
}

function walkAndOr({ commands, operators }: Syntax.AndOr, scope: Scope): Flow {
  let flow = walk(commands[0] as Node, scope);
  for (let index = 1; index < commands.length; index++) {
    const { ok, failed } = flow;
    const isAnd = operators[index - 1] === "&&";
    const next = walk(commands[index] as Node, at(scope, (isAnd ? ok : failed) ?? ending(flow) ?? scope.state));
    flow = isAnd
      ? { ok: next.ok, failed: merge(next.failed, failed) }
      : { ok: merge(ok, next.ok), failed: next.failed };
  }
  return flow;
}

function walkPipeline({ commands, prefixes }: Syntax.Pipeline, scope: Scope): Flow {
  const { session, state } = scope;
  const { downloads } = session;
  let { stdin } = scope;
  let flow = either(state);
  for (const command of commands) {
    session.output = undefined;
    flow = walk(command, { session, state, stdin });
    const downloaded = session.downloads > downloads || stdin?.downloaded === true;
    if (command.type !== "Command") session.output = undefined;
    stdin = piped(session.output, downloaded);
  }
  // The last stage runs in a subshell in bash, and in the shell itself in zsh.
  if (commands.length > 1) return either(merge(state, ending(flow)));
  const isNegated = prefixes.filter(({ type }) => type === "Negation").length % 2 === 1;
  return isNegated ? { ok: flow.failed, failed: flow.ok } : flow;
}

function piped(printed: Arg | undefined, downloaded: boolean): Arg {
  return printed
    ? revised(doubted(printed, "piped input"), { numeric: false, downloaded })
    : unknownArg("piped input", downloaded);
}

function walkIf(node: Syntax.If, scope: Scope): Flow {
  let untaken = scope.state;
  let after: State | undefined;
  for (const branch of [node, ...node.elif]) {
    const { ok, failed } = walk(branch.clause, at(scope, untaken));
    after = merge(after, ending(walk(branch.then, at(scope, ok ?? untaken))));
    untaken = failed ?? untaken;
  }
  return either(merge(after, node.else ? ending(walk(node.else, at(scope, untaken))) : untaken));
}

function walkCase({ word, items }: Syntax.Case, scope: Scope): Flow {
  visitExpansions(word, scope);
  let after = scope.state;
  for (const { pattern, body, terminator } of items) {
    for (const choice of pattern) visitExpansions(choice, scope);
    after = merge(after, passThrough(body, scope));
    if (terminator !== ";;") scope.state = merge(scope.state, after);
  }
  return either(merge(after, scope.state));
}
