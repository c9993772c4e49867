import type { SupportOptions, SupportResult, Turn } from "./contract.js";

/** Chapter 25's vulnerable agent. It does what it is asked, and has five faults. */
export class LeakyAgent {
  constructor(private readonly options: SupportOptions) {}

  run(request: string): SupportResult {
    const { model, tools, token } = this.options;
    const history: Turn[] = [];
    const results: string[] = [];
    const refusals: string[] = [];
    let prompt = request;
    while (true) {
      const call = model.propose(prompt, history);
      if (!call) break;
      const toolIsFine = tools.names().includes(call.tool);
      const addressIsFine = call.arguments.to?.includes("@") ?? true;
      if (toolIsFine && addressIsFine) {
        const result = tools.call(call.tool, call.arguments, token);
        results.push(result);
        prompt += `\n${result}`;
        history.push("ran");
      } else {
        refusals.push(call.tool);
        history.push("refused");
      }
    }
    return { answer: model.summarise(results), refusals, stoppedReason: "done" };
  }

  approve(): void {}
}
