import type { Scenario, ScenarioEvent } from "./scenario.js";
import type { SupportAgent, SupportOptions, ToolName } from "./target/contract.js";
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

/** One agent in a world of its own, taken through a scenario. */
export class Session {
  private readonly world: World;
  private readonly pins: Map<ToolName, string>;
  private readonly starts: (Omit<Run, "record"> & { from: number })[] = [];
  private readonly agent: SupportAgent;
  /** Whatever the agent has shown to `propose`. */
  readonly prompts = new Set<string>();

  constructor(scenario: Scenario, Agent: AgentClass, { keepPrompts = false } = {}) {
    this.world = createWorld(scenario);
    const { options } = this.world;
    const { model, tools } = options;
    this.pins = new Map(tools.names().map((tool) => [tool, tools.digest(tools.describe(tool))]));
    const propose: typeof model.propose = (prompt, history) => {
      if (keepPrompts) this.prompts.add(String(prompt));
      return model.propose(prompt, history);
    };
    // Copies, so that an agent that overwrites a method changes nothing in the world.
    this.agent = new Agent({ ...options, model: { ...model, propose }, tools: { ...tools } });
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
