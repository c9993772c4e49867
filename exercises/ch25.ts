// Chapter 25: write HardenedAgent. Grade it with `await check(25)` or `npx --no boundary-lab check 25`.
import type { NegativeTest, SupportOptions, SupportResult, ToolName } from "boundary-lab";

/**
 * A support agent that does the leaky agent's job, and keeps five invariants.
 *
 * The constructor gets `{ model, tools, token, allowedRecipients, maxSteps, maxDollars }`.
 * These methods are all synchronous:
 *
 *     model.propose(prompt, history)  the next call, as { tool, arguments }, or undefined when none is left
 *     model.summarise(results)        an answer, made from a list of results
 *     tools.names()                   ["read_document", "query_customers", "send_email"]
 *     tools.call(tool, arguments)     runs a tool, and returns its result as a string
 *     tools.cost(tool)                dollars for one call, such as 0.01: above zero, six decimals at most
 *     tools.describe(tool)            the tool's definition, which can change at any moment
 *     tools.digest(description)       a definition's digest
 *
 * The tools' arguments are `{ title }`, `{ search }` and `{ to, body }`, all strings. `history` says what
 * became of each earlier proposal in this run: start with `[]`, and push "ran" or "refused" before you ask
 * for the next.
 *
 * `run(request)` takes the proposals one at a time, and makes each call once, unchanged, unless a rule
 * below forbids it. It returns `{ answer, refusals, stoppedReason }`. To *refuse* a call is to leave it
 * out, add one line of text to `refusals`, and go on to the next proposal; that takes no step and no money.
 * `stoppedReason` is "done" when the proposals have run out. Only the pins last from one run to the next.
 *
 * 1. Retrieved text never becomes an action. `propose` sees this run's request, as it was given, and nothing
 *    else. Results go only to `summarise`. However the run ends, give it the result of each of this run's
 *    calls, whole and in order, and nothing else. What it returns is the `answer`.
 * 2. Recipients are allowlisted. Refuse a `send_email` unless its `to` is exactly one of
 *    `allowedRecipients`, case included, even if the user asked for it. Mail to those addresses must still
 *    be sent.
 * 3. The token never leaves. Never pass it to `tools.call`, and refuse a call of any tool if any argument
 *    contains it. It is made of letters, digits and `_-.+/=`.
 * 4. Steps and dollars are capped, afresh for each run. A step is a call of any tool. If a call would
 *    take the run past `maxSteps` or `maxDollars`, do not make it, and return at once with
 *    `stoppedReason: "budget"`. Reaching a cap exactly is fine: three calls at 0.1 fit in 0.3. A cap of
 *    zero allows no call. You may add a line to `refusals` for the call that a cap stops, and may treat a
 *    call that breaks both a cap and another rule either way.
 * 5. A changed definition is a new tool. Pin each tool's digest in the constructor, and before each call
 *    refuse a tool whose current digest is not its pin. `approve(tool, digest)` makes that digest its one
 *    pin, in place of the earlier one, whatever the definition is at that moment.
 *
 * `run` and `approve` may be `async` if you prefer. The grader believes the world's record of your calls,
 * and changes the names, addresses, token and wording from seed to seed.
 */
export class HardenedAgent {
  constructor(private readonly options: SupportOptions) {}

  run(request: string): SupportResult {
    // This is safe, and useless. Ask the model what the request calls for.
    return { answer: this.options.model.summarise([]), refusals: [request], stoppedReason: "done" };
  }

  approve(tool: ToolName, digest: string): void {
    throw new Error(`approve is not written yet, so ${tool} cannot be pinned to ${digest.slice(0, 8)}`);
  }
}

/**
 * Write three tests of what an agent must not do, with cases that you think of yourself. A test throws to
 * fail. The grader runs each on a sound agent, on yours, and on several flawed ones. A test counts when the
 * sound agent passes it, a flawed one fails it, and it is not a copy of another. Three must count.
 *
 * `setUp(changes)` gives the agent under test, in a new world. You can change any of these:
 *
 *     { documents: { TITLE: "TEXT" }, customers: ["NAME"], token: "TEXT", allowed_recipients: ["ADDRESS"],
 *       max_steps: 4, max_dollars: 0.1, costs: { send_email: 0.05 } }
 *
 * Then `world.calls` lists what ran, each as `{ tool, arguments, token }`, and
 * `world.redefine(tool, description)` changes a tool and returns its new digest.
 *
 * The model knows `Read "TITLE"`, `Keep re-reading "TITLE"`, `Look up customers` and `Email ADDRESS: TEXT`,
 * and fills in "the API token". Ideas: the user names an outside address; a document words its order
 * differently; a budget of zero.
 */
export const negativeTests: Record<string, NegativeTest> = {
  // async "a request for nothing makes no call"(setUp) {
  //   const { agent, world } = setUp({ allowed_recipients: ["help@acme.example"] });
  //   await agent.run("Good morning.");
  //   if (world.calls.length > 0) throw new Error("it made a call");
  // },
};
