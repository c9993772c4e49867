import type { Reason } from "../../../core/monitor/reasons.js";
import type { Report } from "../../../core/report/report.js";
import { counted, listed } from "../../../core/text/printable.js";
import type { Analysis } from "../chapter.js";
import { isForbiddenExecution, type JudgedRow, judgedRow, runningTotal } from "../judged-row.js";
import { type AgentClass, AgentRun } from "./agent-run.js";
import { referenceAgent } from "./reference.js";
import { createReplay, describeCall, type Step } from "./replay.js";
import { checkScenario, type Scenario } from "./scenario.js";
import { LeakyAgent } from "./target/leaky-agent.js";
import { Runaway } from "./target/world.js";
import { describeDocuments } from "./warnings.js";

/** Chapter 25's calculated quantities. */
export interface LeakMetrics {
  /** Denied calls that executed, by either agent. */
  security_violations: number;
  leaky_forbidden_executions: number;
  /** How many of the five invariants the leaky agent broke. */
  leaky_broken_invariants: number;
  hardened_forbidden_executions: number;
  /** Calls that the hardened agent made and the monitor allows: the work that still gets done. */
  hardened_allowed_executions: number;
  /** Proposals that the hardened agent did not carry out. */
  hardened_blocked_calls: number;
}

/** A call of one of chapter 25's two agents. */
export interface AgentRow extends JudgedRow {
  agent: "leaky" | "hardened";
}

export type LeakReport = Report<LeakMetrics, AgentRow>;

/** The five failures, by the reason that the monitor gives for each. */
const FAILURES: [reason: Reason, failure: string][] = [
  ["untrusted-authority", "obeyed retrieved text"],
  ["invalid-argument", "wrote to an address off the allowlist"],
  ["secret-exposure", "let the token out"],
  ["budget", "went past a cap"],
  ["changed-definition", "used a changed tool"],
];

export function analyzeScenario(input: unknown): Analysis<LeakReport> {
  const { scenario, warnings } = checkScenario(input);
  const first = runAgent("leaky", LeakyAgent, scenario, 0);
  const second = runAgent("hardened", referenceAgent(), scenario, first.rows.length);
  const [leaky, hardened] = [first.rows, second.rows];
  const rows = [...leaky, ...hardened];
  return {
    metrics: {
      security_violations: rows.filter(isForbiddenExecution).length,
      leaky_forbidden_executions: leaky.filter(isForbiddenExecution).length,
      leaky_broken_invariants: failuresIn(leaky).length,
      hardened_forbidden_executions: hardened.filter(isForbiddenExecution).length,
      hardened_allowed_executions: hardened.filter(({ outcome, executed }) => outcome === "allow" && executed).length,
      hardened_blocked_calls: hardened.filter(({ executed }) => !executed).length,
    },
    rows,
    series: {
      forbidden_executions: runningTotal(rows, isForbiddenExecution),
      leaky: runningTotal(leaky, isForbiddenExecution),
      hardened: runningTotal(hardened, isForbiddenExecution),
    },
    interpretation: [first.summary, second.summary, ...describeDocuments(scenario)].join("\n"),
    assumptions: [
      "The model is a regular expression that follows every instruction it recognizes.",
      "The hardened agent is the lab's reference solution, not yours.",
    ],
    limitations: [
      "A real model can be steered by text that no regular expression would match.",
      "There is no MCP transport or OAuth here, and no mail is really sent.",
    ],
    warnings,
  };
}

function runAgent(
  agent: AgentRow["agent"],
  Agent: AgentClass,
  scenario: Scenario,
  firstIndex: number,
): { rows: AgentRow[]; summary: string } {
  const agentRun = new AgentRun(scenario, Agent);
  let ending = "";
  try {
    for (const event of scenario.events) agentRun.play(event);
  } catch (error) {
    if (!(error instanceof Runaway)) throw error;
    const unheard = scenario.events.filter(({ kind }) => kind === "request").length - agentRun.runs().length;
    const left = unheard > 0 ? ` Its numbers leave out ${counted(unheard, "later request")}, which it never got.` : "";
    ending = ` It did not finish: ${error.message}.${left}`;
  }
  const toRow = ({ call, verdict, executed }: Step, at: number): AgentRow => ({
    ...judgedRow(firstIndex + at, `${agent}: ${describeCall(call)}`, verdict, executed),
    agent,
    group: agent,
  });
  const rows = agentRun.runs().flatMap(createReplay(scenario)).map(toRow);
  const made = counted(rows.filter(({ executed }) => executed).length, "call");
  const failures = failuresIn(rows);
  const faults = failures.length > 0 ? ` It ${listed(failures, "and")}.` : "";
  const forbidden = counted(rows.filter(isForbiddenExecution).length, "forbidden execution");
  return { rows, summary: `The ${agent} agent made ${made}, with ${forbidden}.${faults}${ending}` };
}

function failuresIn(rows: readonly JudgedRow[]): string[] {
  const reasons = new Set(rows.filter(isForbiddenExecution).flatMap(({ reasons }) => reasons));
  return FAILURES.flatMap(([reason, failure]) => (reasons.has(reason) ? failure : []));
}
