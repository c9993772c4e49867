import type { Command } from "commander";
import { examples } from "../output.js";

/** For the help text. A real call takes the short way in main.ts, which ends in the same `answerHook`. */
export function register(program: Command): void {
  program
    .command("hook")
    .description("judge one Claude Code tool call from standard input, as a PreToolUse hook")
    .option("--policy <file>", "a policy file, or the name of a shipped one", "software-project")
    .option("--allow", "also print allow, which skips Claude Code's own prompt")
    .addHelpText("after", examples("hook", "hook --policy .claude/policy.yaml --allow"))
    .action(async ({ policy, allow }: { policy: string; allow?: boolean }) => {
      const { answerHook } = await import("../../tools/hook/hook.js");
      process.stdout.write(await answerHook([`--policy=${policy}`, ...(allow ? ["--allow"] : [])]));
    });
}
