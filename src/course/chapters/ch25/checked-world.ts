import { validate } from "../../../core/json/validate.js";
import { isRecord } from "../../../core/json/values.js";
import type { Setting, World } from "./target/setting.js";
import { createWorld as createUnchecked } from "./target/world.js";

/** A made-up company for chapter 25's agents to work in. Throws `InputError` for a setting that it does not know. */
export function createWorld(changes: Partial<Setting> = {}): World {
  if (!isRecord(changes)) validate("ch25-setting", changes);
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  // JSON has no Infinity, so a schema cannot allow it. As a cap it means that there is none.
  const finite = given.map(([name, value]) => [name, value === Number.POSITIVE_INFINITY ? 1 : value]);
  validate("ch25-setting", Object.fromEntries(finite));
  return createUnchecked(Object.fromEntries(given));
}
