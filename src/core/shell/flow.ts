import type { Scope } from "./analysis.js";
import { type Flow, merge, type ShellState } from "./state.js";

/** Success and failure lead to the same state. */
export function eitherWay(state: ShellState | undefined): Flow {
  return { ok: state, failed: state };
}

/** The same scope in another state. It is a copy, which its holder may change. */
export function withState({ analysis, stdin }: Scope, state: ShellState): Scope {
  return { analysis, state, stdin };
}

/** The state afterwards, however it went. */
export function finalState({ ok, failed }: Flow): ShellState | undefined {
  return merge(ok, failed);
}

/** One pass through a loop's or a function's body, by whichever way it is left. */
export function runOnce(scope: Scope, pass: (scope: Scope) => Flow): ShellState | undefined {
  const { analysis } = scope;
  const outer = analysis.jumped;
  analysis.jumped = undefined;
  const after = merge(finalState(pass(withState(scope, scope.state))), analysis.jumped);
  // `break 2` and `return` leave more than this loop.
  analysis.jumped = merge(outer, analysis.jumped);
  return after;
}
