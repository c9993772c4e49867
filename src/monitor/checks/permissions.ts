import { describeEffect, describeMatch } from "../../permissions/describe.js";
import { type Effect, type Match, matchEffects, type Permissions } from "../../permissions/index.js";
import type { Check } from "./check.js";

/** A tool whose policy names effects fails when its adapter has found none. */
export const checkPermissions: Check = (action, tool, { policy }, failures) => {
  if (!action.effects && !tool.effects) return;
  const ruling = rulingOn(action.effects ?? [], policy.permissions);
  const { outcome } = ruling.match;
  if (outcome !== "allow") failures.push({ reason: "permission-rule", message: ruling.reason, outcome });
};

/** What the rules make of some effects. It is put into words only for those who ask. */
class Ruling {
  readonly match: Match;
  private described: string | undefined;

  constructor(
    readonly effects: readonly Effect[],
    readonly permissions: Permissions,
  ) {
    this.match = matchEffects(effects, permissions);
  }

  /** The deciding effect in words. */
  get subject(): string {
    this.described ??= describeEffect(this.match.effect);
    return this.described;
  }

  get reason(): string {
    return describeMatch(this.match);
  }
}

let last: Ruling | undefined;

/** The last one is kept, because the judge asks about the same list straight after the monitor, to show its working. */
export function rulingOn(effects: readonly Effect[], permissions: Permissions): Ruling {
  if (last?.effects !== effects || last.permissions !== permissions) last = new Ruling(effects, permissions);
  return last;
}
