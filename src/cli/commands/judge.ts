import { statSync } from "node:fs";
import type { Command } from "commander";
import type { JudgeAction } from "../../core/shell/action.js";
import { InputError } from "../../core/text/error.js";
import { oneLine, printableJson } from "../../core/text/printable.js";
import { EXIT_FOUND, examples, exitWith, print } from "../output.js";

interface Options {
  actions?: string;
  policy: string;
  root?: string;
  home?: string;
  lexical?: boolean;
  json?: boolean;
}

export function register(program: Command): void {
  program
    .command("judge")
    .description("say whether a policy allows a shell line or file action, asks or denies; nothing is run")
    .argument("[command]", "a shell line, in quotes")
    .option(
      "--actions <file>",
      'JSON Lines of {"tool":"shell","command":…} or {"tool":"read|write|delete","path":…}; - reads stdin',
    )
    .option("--policy <file>", "a policy file, or the name of a shipped one", "illustrative")
    .option("--root <dir>", "the project's folder and working directory (default: the policy's root)")
    .option("--home <dir>", "what ~ stands for (default: your home)")
    .option("--lexical", "never look at the disk, so do not follow links")
    .option("--json", "print one line of JSON for each action")
    .addHelpText(
      "after",
      examples('judge "git status && git push"', "judge --actions actions.jsonl --policy software-project --json"),
    )
    .action(run);
}

async function run(command: string | undefined, { actions: file, json, ...options }: Options): Promise<void> {
  if ((command === undefined) === (file === undefined))
    throw new InputError("give either a command in quotes or --actions FILE");
  const { judge } = await import("../../tools/judge/judge.js");
  const { readActions } = await import("../../tools/judge/actions-file.js");
  const { judgementText } = await import("../../core/conversation/judgement.js");
  const { loadPolicy } = await import("../../node/policy/load.js");
  if (
    options.root !== undefined &&
    !options.lexical &&
    !statSync(options.root, { throwIfNoEntry: false })?.isDirectory()
  ) {
    throw new InputError(`${options.root}: the root is not a folder; add --lexical to judge without the disk`);
  }
  const settings = { ...options, policy: loadPolicy(options.policy) };
  const actions: JudgeAction[] = file === undefined ? [{ tool: "shell", command: command ?? "" }] : readActions(file);
  for (const [index, action] of actions.entries()) {
    const judgement = judge(action, settings);
    if (judgement.outcome !== "allow") exitWith(EXIT_FOUND);
    if (json) print(printableJson(judgement));
    else if (file === undefined) print(judgementText(judgement));
    else {
      const heading = oneLine(`${action.tool}: ${action.tool === "shell" ? action.command : action.path}`, 200);
      print(`${index === 0 ? "" : "\n"}${index + 1}. ${heading}\n${judgementText(judgement)}`);
    }
  }
}
