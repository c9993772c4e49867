import { type Monitor, createMonitor as monitorOf } from "../core/monitor/monitor.js";
import type { Context } from "../core/monitor/state.js";
import { InputError } from "../core/text/error.js";
import { loadPolicy, type PolicySource } from "../node/policy/load.js";

export type { MonitorEvent } from "../core/monitor/events.js";
export type { Verdict } from "../core/monitor/verdict.js";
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
