import { InputError } from "../input/error.js";
import { loadPolicy, type PolicySource } from "../policy/load.js";
import { type Monitor, createMonitor as monitorOf } from "./monitor.js";
import type { Context } from "./state.js";

export type { MonitorEvent } from "./events.js";
export type { Verdict } from "./verdict.js";
export type { Context as MonitorContext, Monitor };

/**
 * The monitor itself, for a program that makes its own events. It holds them to the policy as they stand: it looks at
 * no disk and no environment, so use `createGuard` for tools with `effects`, and for `secrets`.
 */
export function createMonitor(policy: PolicySource, context?: Context): Monitor {
  const loaded = loadPolicy(policy);
  if (loaded.secrets.env.length > 0 || [...loaded.tools.values()].some(({ effects }) => effects)) {
    throw new InputError(
      "createMonitor cannot look for a policy's secrets or effects; use createGuard for this policy",
    );
  }
  return monitorOf(loaded, context);
}
