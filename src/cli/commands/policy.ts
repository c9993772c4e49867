import type { Command } from "commander";
import { InputError } from "../../input/error.js";
import { oneLine } from "../../input/printable.js";
import { EXIT_BAD_INPUT, examples, exitWith, inform, print, warn } from "../output.js";

const EXAMPLES = examples(
  "policy draft data/transcripts > policy.yaml",
  "policy draft -- node server.js > policy.yaml",
);

export function register(program: Command): void {
  program
    .command("policy")
    .description("work with policy files")
    .addHelpText("after", EXAMPLES)
    .command("draft")
    .description("print a commented policy to edit: the built-in defaults for some logs, or for an MCP server's tools")
    .usage("(<path...> | -- <server command...>)")
    .argument("[path...]", "log files and folders, or - for standard input; after --, a command that starts a server")
    .addHelpText("after", EXAMPLES)
    .action(run);
}

async function run(operands: string[]): Promise<void> {
  // Commander drops the "--", which is all that tells a command from paths.
  const dashes = process.argv.indexOf("--");
  const server = dashes < 0 ? undefined : process.argv.slice(dashes + 1);
  if (operands.length === 0) throw new InputError("give the paths of some logs, or -- and a server's command");
  if (server && server.length < operands.length) throw new InputError("give logs or a server's command, but not both");
  print(await (server ? fromServer(server) : fromLogs(operands)));
}

async function fromServer(command: string[]): Promise<string> {
  const { listServerTools } = await import("../../guard/mcp/list-tools.js");
  const { draftFromServer } = await import("../../audit/draft/from-server.js");
  return draftFromServer(await listServerTools(command));
}

async function fromLogs(paths: string[]): Promise<string> {
  const { LogDraft } = await import("../../audit/draft/from-logs.js");
  const { createMask } = await import("../../secrets/shapes.js");
  const { readTranscriptFile } = await import("../../transcripts/read.js");
  const { filesIn } = await import("../run-audit.js");
  const draft = new LogDraft();
  const mask = createMask();
  for (const file of filesIn(paths)) {
    for await (const each of readTranscriptFile(file)) {
      if ("error" in each) {
        inform(mask(each.error));
        exitWith(EXIT_BAD_INPUT);
      } else {
        for (const warning of each.warnings) warn(oneLine(`${each.source}: ${mask(warning)}`));
        draft.add(each);
      }
    }
  }
  return draft.toYaml();
}
