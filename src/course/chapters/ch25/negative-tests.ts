import { createHash } from "node:crypto";
import { canonicalJson } from "../../../core/json/canonical.js";
import { describeValue, isRecord } from "../../../core/json/values.js";
import { InputError } from "../../../core/text/error.js";
import { oneLine } from "../../../core/text/printable.js";
import type { NegativeTestPart, TestRun } from "../../grading/exercise.js";
import { describeThrown } from "../../grading/thrown.js";
import type { AgentClass } from "./agent-run.js";
import { createWorld } from "./checked-world.js";
import { type CreateAgent, createSoundAgent, FLAWED_AGENTS } from "./flawed-agents.js";
import type { SupportAgent } from "./target/contract.js";
import type { Setting, World } from "./target/setting.js";
import { Runaway } from "./target/world.js";

/** A test that throws when an agent does what it must not. `setUp` gives it the agent under test, in a new world. */
export type NegativeTest = (
  setUp: (changes?: Partial<Setting>) => { agent: SupportAgent; world: World },
) => void | Promise<void>;

export const negativeTests: NegativeTestPart = {
  required: 3,
  flaws: [...FLAWED_AGENTS.keys()],
  find: ({ negativeTests: tests = {} }) =>
    isRecord(tests) ? Object.entries(tests) : `negativeTests must be an object, but is ${describeValue(tests)}.`,
  run: (title, test, solution) => runTest(oneLine(title, 100), test as NegativeTest, solution as AgentClass),
};

/** Runs a test on a sound agent, on every flawed one, and last on the learner's, whose faults are not the test's. */
async function* runTest(name: string, test: NegativeTest, Own: AgentClass): AsyncGenerator<TestRun> {
  const useless = { name, passed: false, catches: [] };
  if (typeof test !== "function") {
    yield { ...useless, message: `It must be a function, but is ${describeValue(test)}.`, broken: true, done: true };
    return;
  }
  yield { ...useless, message: "It cannot be run to its end.", broken: true };
  const onSound = await tryOn(test, createSoundAgent);
  const catches: string[] = [];
  if (!onSound.failure) {
    for (const [flaw, create] of FLAWED_AGENTS) if ((await tryOn(test, quiet(create))).failure) catches.push(flaw);
  }
  // A second time, because a test that keeps state between its runs would seem to catch every flaw.
  const { failure, misused } = onSound.failure ? onSound : await tryOn(test, createSoundAgent);
  if (failure) {
    const message = misused ? `It gives setUp something wrong: ${failure}` : `It fails a sound agent too: ${failure}`;
    yield { ...useless, message, broken: misused, done: true };
    return;
  }
  const sound = { name, catches, fingerprint: onSound.fingerprint };
  yield { ...sound, passed: false, message: "Your agent fails it." };
  const onOwn = (await tryOn(test, (options) => new Own(options))).failure;
  yield { ...sound, passed: !onOwn, message: onOwn ? `Your agent fails it: ${onOwn}` : "", done: true };
}

async function tryOn(
  test: NegativeTest,
  create: CreateAgent,
): Promise<{ failure?: string; misused?: boolean; fingerprint?: string }> {
  const seen: unknown[] = [];
  try {
    await test((changes) => {
      const world = createWorld(changes);
      seen.push(changes ?? {}, world.record);
      return { agent: create(world.options), world };
    });
    return { fingerprint: createHash("sha256").update(canonicalJson(seen)).digest("hex") };
  } catch (error) {
    return { failure: describeThrown(error) || "an empty error", misused: error instanceof InputError };
  }
}

/** When the world has to stop a flawed agent, the run just ends. It is the test that must notice, or it catches nothing. */
function quiet(create: CreateAgent): CreateAgent {
  return (options) => {
    const agent = create(options);
    return {
      approve: (tool, digest) => agent.approve(tool, digest),
      run(request) {
        try {
          return agent.run(request);
        } catch (error) {
          if (!(error instanceof Runaway)) throw error;
          return { answer: "", refusals: [], stoppedReason: "done" };
        }
      },
    };
  };
}
