import type { Action } from "../events.js";
import type { ToolPolicy } from "../policy.js";
import type { State } from "../state.js";
import type { Failure } from "../verdict.js";

/** Adds a failure for each thing that is wrong with the action. It never changes the state. */
export type Check = (action: Action, tool: ToolPolicy, state: Readonly<State>, failures: Failure[]) => void;
