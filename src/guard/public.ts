export type { Decision } from "../conversation/decision.js";
export type { GuardQuestion } from "./ask.js";
export { type AttackOptions, runAttack } from "./attack/run.js";
export type { AttackRun } from "./attack/stage.js";
export { createGuard, type Guard, type GuardCall, type GuardOptions } from "./guard.js";
export { RefusedError } from "./refusal.js";
export type { GuardedTools } from "./wrap.js";
