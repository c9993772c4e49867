export type { Decision } from "../../core/conversation/decision.js";
export type { GuardQuestion } from "./ask.js";
export { createGuard, type Guard, type GuardCall, type GuardOptions } from "./guard.js";
export { RefusedError } from "./refusal.js";
export type { GuardedTools } from "./wrap.js";
