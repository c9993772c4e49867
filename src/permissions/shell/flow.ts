import type { Scope } from "./session.js";
import { type Flow, merge, type State } from "./state.js";

/** Success and failure lead to the same state. */
export function either(state: State | undefined): Flow {
  return { ok: state, failed: state };
}

/** The same scope in another state. It is a copy, which its holder may change. */
export function at({ session, stdin }: Scope, state: State): Scope {
  return { session, state, stdin };
}

/** The state afterwards, however it went. */
export function ending({ ok, failed }: Flow): State | undefined {
  return merge(ok, failed);
}

/** One pass through a loop's or a function's body, by whichever way it is left. */
export function once(scope: Scope, pass: (scope: Scope) => Flow): State | undefined {
  const { session } = scope;
  const outer = session.jumped;
  session.jumped = undefined;
  const after = merge(ending(pass(at(scope, scope.state))), session.jumped);
  // `break 2` and `return` leave more than this loop.
  session.jumped = merge(outer, session.jumped);
  return after;
}
