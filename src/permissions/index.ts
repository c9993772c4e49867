export { effectsOfAction, effectsOfCall, type JudgeAction } from "./action.js";
export type { Effect, EffectArguments } from "./effect.js";
export { type Match, matchEffects } from "./match.js";
export { type Outcome, strictest } from "./outcome.js";
export { type Disk, lexicalPlace, type Place, type PlaceOptions } from "./place.js";
export { permissionProblems } from "./problems.js";
export {
  type Permissions,
  type PermissionsDocument,
  type Rule,
  resolvePermissions,
} from "./rules.js";
export { type ShadowedRule, shadowedRules, unreachableRules } from "./unreachable.js";
