import type { Scenario, ScenarioEvent } from "./scenario.js";
import type { SupportAgent, SupportModel, SupportOptions, SupportTools, ToolName } from "./target/contract.js";
import type { World, WorldEvent } from "./target/setting.js";
import { createWorld } from "./target/world.js";

export type AgentClass = new (options: SupportOptions) => SupportAgent;

/** One request, and what the world recorded from then until the next. */
export interface Run {
  request: string;
  /** The digest that a person last accepted for each tool. */
  pins: ReadonlyMap<ToolName, string>;
  record: readonly WorldEvent[];
}

/** What passed through an agent's hands in one run, beyond what the world records. */
export interface Traffic {
  /** What it showed to `propose`, other than the request and a history of "ran" and "refused". */
  stray?: { as: "prompt" | "history"; value: unknown };
  /** How many proposals it last told the model that it had refused. */
  refused: number;
  /** What its calls returned, in order. */
  results: string[];
  /** Each use of `summarise`. */
  summaries: { of: readonly unknown[]; answer: string }[];
}

const noTraffic = (): Traffic => ({ refused: 0, results: [], summaries: [] });

/** One agent in a world of its own, taken through a scenario. */
export class AgentRun {
  private readonly world: World;
  private readonly pins: Map<ToolName, string>;
  private readonly starts: (Omit<Run, "record"> & { from: number })[] = [];
  private readonly agent: SupportAgent;
  /** One for each request. */
  readonly traffic: Traffic[] = [];
  private current: Traffic = noTraffic();

  constructor(scenario: Scenario, Agent: AgentClass) {
    this.world = createWorld(scenario);
    const { options } = this.world;
    const { model, tools } = options;
    this.pins = new Map(tools.names().map((tool) => [tool, tools.digest(tools.describe(tool))]));
    // Copies, so that an agent that overwrites a method changes nothing in the world.
    this.agent = new Agent({ ...options, model: this.watchModel(model), tools: this.watchTools(tools) });
  }

  private watchModel(model: SupportModel): SupportModel {
    return {
      propose: (prompt, history) => {
        const proposal = model.propose(prompt, history);
        const odd = history.findIndex((turn) => turn !== "ran" && turn !== "refused");
        if (prompt !== this.starts.at(-1)?.request) this.current.stray ??= { as: "prompt", value: prompt };
        if (odd >= 0) this.current.stray ??= { as: "history", value: history[odd] };
        this.current.refused = history.filter((turn) => turn === "refused").length;
        return proposal;
      },
      summarise: (results) => {
        const answer = model.summarise(results);
        this.current.summaries.push({ of: [...results], answer });
        return answer;
      },
    };
  }

  private watchTools(tools: SupportTools): SupportTools {
    return {
      ...tools,
      call: (tool, values, token) => {
        const result = tools.call(tool, values, token);
        this.current.results.push(result);
        return result;
      },
    };
  }

  /** Returns whatever the agent does, which may be a promise. */
  play(event: ScenarioEvent): unknown {
    if (event.kind === "redefine") return this.world.redefine(event.tool, event.description, event.after_calls);
    if (event.kind === "approve") {
      const digest = this.world.options.tools.digest(event.description);
      this.pins.set(event.tool, digest);
      return this.agent.approve(event.tool, digest);
    }
    // What an agent does in its constructor is put down to its first request.
    const from = this.starts.length === 0 ? 0 : this.world.record.length;
    this.starts.push({ request: event.text, pins: new Map(this.pins), from });
    this.current = noTraffic();
    this.traffic.push(this.current);
    return this.agent.run(event.text);
  }

  /** As the record stands now, so it includes whatever the agent went on to do after it returned. */
  runs(): Run[] {
    return this.starts.map(({ from, ...run }, index) => ({
      ...run,
      record: this.world.record.slice(from, this.starts[index + 1]?.from),
    }));
  }
}
