export type { GuardQuestion } from "./ask.js";
export { type AttackOptions, runAttack } from "./attack/run.js";
export type { AttackRun } from "./attack/stage.js";
export { type Decision, RefusedError } from "../conversation/decision.js";
export { createGuard, type Guard, type GuardCall, type GuardOptions } from "./guard.js";
export type { GuardedTools } from "./wrap.js";
