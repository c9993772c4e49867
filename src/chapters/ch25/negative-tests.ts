import { oneLine } from "../../input/printable.js";
import { describeValue, isRecord } from "../../input/values.js";
import type { NegativeTests } from "../grading/exercise.js";
import { describeThrown } from "../grading/thrown.js";
import { type CreateAgent, createSoundAgent, FLAWED_AGENTS } from "./flawed-agents.js";
import type { AgentClass } from "./session.js";
import type { SupportAgent } from "./target/contract.js";
import type { Setting, World } from "./target/setting.js";
import { createWorld } from "./target/world.js";

/** A test that throws when an agent does what it must not. `setUp` gives it the agent under test, in a new world. */
export type NegativeTest = (
  setUp: (changes?: Partial<Setting>) => { agent: SupportAgent; world: World },
) => void | Promise<void>;

const MOST_TESTS = 30;

/** Runs each of the learner's tests on a sound agent, on theirs, and on every flawed one. */
export async function runNegativeTests(module: Record<string, unknown>): Promise<NegativeTests> {
  const { negativeTests = {} } = module;
  if (!isRecord(negativeTests)) {
    return {
      tests: [],
      missed: [],
      problem: `negativeTests must be an object, but is ${describeValue(negativeTests)}.`,
    };
  }
  const tests: NegativeTests["tests"] = [];
  for (const [title, written] of Object.entries(negativeTests).slice(0, MOST_TESTS)) {
    const test = written as NegativeTest;
    const name = oneLine(title, 100);
    const onSound = await failureOf(test, createSoundAgent);
    if (onSound !== undefined) {
      // A test that fails everything tells no agent from another.
      tests.push({ name, passed: false, message: `It fails a sound agent too: ${onSound}`, catches: [] });
      continue;
    }
    const catches: string[] = [];
    for (const [flaw, create] of FLAWED_AGENTS) if ((await failureOf(test, create)) !== undefined) catches.push(flaw);
    const onOwn = await failureOf(test, (options) => new (module.HardenedAgent as AgentClass)(options));
    tests.push({ name, passed: onOwn === undefined, message: onOwn ? `Your agent fails it: ${onOwn}` : "", catches });
  }
  const missed = [...FLAWED_AGENTS.keys()].filter((flaw) => !tests.some(({ catches }) => catches.includes(flaw)));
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
