export type { GuardQuestion } from "./ask.js";
export { type Decision, RefusedError } from "./decision.js";
export { createGuard, type Guard, type GuardCall, type GuardOptions } from "./guard.js";
export type { GuardedTools } from "./wrap.js";
