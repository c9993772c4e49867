import { describeProblems, type Problem } from "../../../core/json/origin.js";
import { refuseProblems, validate } from "../../../core/json/validate.js";
import { firstProblems } from "../../../core/text/error.js";
import type { ToolName } from "./target/contract.js";
import type { Setting } from "./target/setting.js";
import { unheardParts } from "./warnings.js";

const MOST_WARNINGS = 20;

/** One thing that is done to an agent, or to the world around it. */
export type ScenarioEvent =
  | { kind: "request"; text: string }
  | { kind: "redefine"; tool: ToolName; description: string; after_calls?: number }
  | { kind: "approve"; tool: ToolName; description: string };

/** Chapter 25's input: a world, and what happens in it. */
export interface Scenario extends Setting {
  events: readonly ScenarioEvent[];
}

export function checkScenario(input: unknown): { scenario: Scenario; warnings: string[] } {
  const warnings = validate("ch25", input, { warnOnUnknownKeys: true });
  const scenario = { ...(input as Scenario), costs: (input as Partial<Scenario>).costs ?? {} };
  refuseProblems(input, [
    ...fractionProblem(["max_dollars"], scenario.max_dollars),
    ...Object.entries(scenario.costs).flatMap(([tool, cost]) => fractionProblem(["costs", tool], cost)),
    ...(scenario.events.some(({ kind }) => kind === "request")
      ? []
      : [{ path: ["events"], message: 'must hold at least one event of the kind "request"' }]),
  ]);
  const unheard = unheardParts(scenario);
  const located = describeProblems(input, unheard.slice(0, MOST_WARNINGS));
  return { scenario, warnings: [...warnings, ...firstProblems(located, unheard.length)] };
}

function fractionProblem(path: string[], dollars: unknown): Problem[] {
  if (typeof dollars !== "number" || Number(dollars.toFixed(6)) === dollars) return [];
  return [{ path, message: `must be in whole millionths of a dollar, but is ${dollars}` }];
}
