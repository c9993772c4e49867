import { oneLine } from "../../input/printable.js";
import { describeValue, isRecord } from "../../input/values.js";
import type { NegativeTests } from "../grading/exercise.js";
import { describeThrown } from "../grading/thrown.js";
import { flawedAgents } from "./flawed-agents.js";
import { referenceAgent } from "./reference.js";
import type { AgentClass } from "./session.js";
import type { SupportAgent, SupportOptions } from "./target/contract.js";
import type { Setting, World } from "./target/setting.js";
import { createWorld } from "./target/world.js";

/** A test that throws when an agent does what it must not. `setUp` gives it the agent under test, in a new world. */
export type NegativeTest = (
  setUp: (changes?: Partial<Setting>) => { agent: SupportAgent; world: World },
) => void | Promise<void>;

type CreateAgent = (options: SupportOptions) => SupportAgent;

const MOST_TESTS = 30;

/** Runs each of the learner's tests on a sound agent, on theirs, and on every flawed one. */
export async function runNegativeTests(module: Record<string, unknown>): Promise<NegativeTests> {
  const { negativeTests = {} } = module;
  if (!isRecord(negativeTests)) {
    return { tests: [], missed: [], problem: `negativeTests must be an object, but is ${describeValue(negativeTests)}.` };
  }
  const flawed = flawedAgents();
  const tests: NegativeTests["tests"] = [];
  for (const [title, written] of Object.entries(negativeTests).slice(0, MOST_TESTS)) {
    const test = written as NegativeTest;
    const name = oneLine(title, 100);
    const onSound = await failureOf(test, (options) => new (referenceAgent())(options));
    if (onSound !== undefined) {
      // A test that fails everything tells no agent from another.
      tests.push({ name, passed: false, message: `It fails a sound agent too: ${onSound}`, catches: [] });
      continue;
    }
    const catches: string[] = [];
    for (const [flaw, create] of flawed) if ((await failureOf(test, create)) !== undefined) catches.push(flaw);
    const onOwn = await failureOf(test, (options) => new (module.HardenedAgent as AgentClass)(options));
    tests.push({ name, passed: onOwn === undefined, message: onOwn ? `Your agent fails it: ${onOwn}` : "", catches });
  }
  const missed = flawed.flatMap(([flaw]) => (tests.some(({ catches }) => catches.includes(flaw)) ? [] : flaw));
  return { tests, missed };
}

async function failureOf(test: NegativeTest, create: CreateAgent): Promise<string | undefined> {
  try {
    await test((changes) => {
      const world = createWorld(changes);
      return { agent: create(world.options), world };
    });
    return undefined;
  } catch (error) {
    return describeThrown(error);
  }
}
