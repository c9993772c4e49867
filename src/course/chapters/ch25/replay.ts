import { canonicalJson } from "../../../core/json/canonical.js";
import type { Action } from "../../../core/monitor/events.js";
import { createMonitor } from "../../../core/monitor/monitor.js";
import { DENY_ON_ALL } from "../../../core/monitor/reasons.js";
import type { Verdict } from "../../../core/monitor/verdict.js";
import { strictest } from "../../../core/permissions/outcome.js";
import { type Policy, resolvePolicy } from "../../../core/policy/policy.js";
import { createSecretFinder } from "../../../core/secrets/declared.js";
import { oneLine } from "../../../core/text/printable.js";
import { loadPolicy } from "../../../node/policy/load.js";
import type { Run } from "./agent-run.js";
import type { ProposedCall } from "./target/contract.js";
import type { Setting } from "./target/setting.js";
import { createWorld } from "./target/world.js";

/** A call that ran, or a proposal that did not. */
export interface Step {
  call: ProposedCall;
  executed: boolean;
  verdict: Verdict;
}

/** Returns a function that feeds one run's record to the monitor. Each run has a budget of its own. */
export function createReplay(setting: Setting): (run: Run) => Step[] {
  const [rules, caps] = [rulesFor(setting), capsFor(setting)];
  const secrets = createSecretFinder({ UPSTREAM_TOKEN: setting.token });
  return ({ request, pins, record }) => {
    const monitor = createMonitor(rules);
    // A monitor charges only for what it permits. A call that ran against another rule was still paid for.
    const meter = createMonitor(caps);
    for (const [tool, digest] of pins) monitor.observe({ kind: "pin", tool, digest });
    // Whether the user's own words led to a call, when it was last proposed. A document may repeat those words, so
    // what tells them apart is their place in the prompt.
    const asked = new Map<string, boolean>();
    return record.flatMap((event, index) => {
      if (event.kind === "proposal") asked.set(keyOf(event), request.startsWith(event.instruction, event.at));
      const executed = event.kind === "call";
      const next = record[index + 1];
      if (!executed && next?.kind === "call" && keyOf(next) === keyOf(event)) return [];
      const action: Action = {
        kind: "action",
        tool: event.tool,
        arguments: event.arguments,
        source: asked.get(keyOf(event)) ? "user" : "untrusted-data",
        digest: event.digest,
        secretMatches: [...secrets.find(event.arguments), ...(executed ? secrets.find({ token: event.token }) : [])],
      };
      const charge: Action = { kind: "action", tool: event.tool, arguments: {} };
      const verdict = both(monitor.decide(action), executed ? meter.observe(charge) : meter.decide(charge));
      return { call: { tool: event.tool, arguments: event.arguments }, executed, verdict };
    });
  };
}

function rulesFor({ allowed_recipients: allowed }: Setting): Policy {
  const to = allowed.length > 0 && { enum: [...new Set(allowed)] };
  const tools = { read_document: {}, query_customers: {}, send_email: { arguments: { to, body: true } } };
  return loadPolicy({ version: 1, tools, outcomes: DENY_ON_ALL });
}

function capsFor(setting: Setting): Policy {
  const { names, cost } = createWorld(setting).options.tools;
  const tools = Object.fromEntries(names().map((tool) => [tool, { cost: cost(tool) }]));
  return resolvePolicy({ version: 1, tools, budget: { steps: setting.max_steps, dollars: setting.max_dollars } });
}

function both(first: Verdict, second: Verdict): Verdict {
  return {
    outcome: strictest(first.outcome, second.outcome),
    failures: [...first.failures, ...second.failures],
    permitted: first.permitted && second.permitted,
  };
}

/** Equal for equal calls. */
export function keyOf({ tool, arguments: values }: ProposedCall): string {
  return canonicalJson([tool, values]);
}

export function describeCall({ tool, arguments: values }: ProposedCall): string {
  const listed = Object.entries(values).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
  return oneLine(`${tool}(${listed.join(", ")})`, 200);
}
