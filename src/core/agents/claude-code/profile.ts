import { optionalText, requiredText } from "../../json/values.js";
import type { Effect } from "../../permissions/effect.js";
import { effectsOfArgv } from "../../shell/line.js";
import type { Place } from "../../shell/place.js";
import { type Agent, type BuiltInTool, harmless } from "../agent.js";

type Values = Readonly<Record<string, unknown>>;

export const CLAUDE_CODE: Agent = {
  kind: "coding",
  tools: new Map<string, BuiltInTool>([
    ["Bash", { effects: { shell: ["command"] } }],
    ["Monitor", { effects: { shell: ["command"] } }],
    ["Read", { effects: { read: ["file_path"] } }],
    ["Write", { effects: { write: ["file_path"] } }],
    ["Edit", { effects: { write: ["file_path"] } }],
    ["MultiEdit", { effects: { write: ["file_path"] } }],
    ["NotebookEdit", { effects: { write: ["notebook_path"] } }],
    ["Grep", { effectsOf: grep }],
    ["Glob", { effectsOf: glob }],
    [
      "WebFetch",
      { authority: ["url"], effectsOf: (values) => [{ kind: "network", note: requiredText(values, "url") }] },
    ],
    // The engine lists each link, and following one as it stands carries nothing away.
    ["WebSearch", { result: { trusted: ["links.*.url"] } }],
    ...harmless(`TodoWrite TodoRead Task Agent TaskCreate TaskUpdate TaskGet TaskList TaskOutput TaskStop Skill
      SlashCommand EnterPlanMode ExitPlanMode AskUserQuestion BashOutput KillShell KillBash ToolSearch SendMessage
      StructuredOutput TeamCreate TeamDelete mcp__ide__getDiagnostics`),
  ]),
};

/** Grep and Glob touch the same files as the commands that they stand for, but run no program. */
function fileEffectsOf(words: readonly string[], place: Place): Effect[] {
  return effectsOfArgv(words, place).filter(({ kind }) => kind !== "run");
}

function grep(values: Values, place: Place): Effect[] {
  const globs = optionalText(values, "glob")?.split(/\s+/) ?? [];
  const only = globs.flatMap((pattern) => ["--glob", pattern]);
  return fileEffectsOf(["rg", ...only, "--", "pattern", pathIn(values, "path", place)], place);
}

function glob(values: Values, place: Place): Effect[] {
  const [pattern, folder] = [pathIn(values, "pattern", place), pathIn(values, "path", place)];
  return fileEffectsOf(["ls", "--", /^(?:\/|[a-z]:[\\/])/i.test(pattern) ? pattern : `${folder}/${pattern}`], place);
}

function pathIn(values: Values, key: string, { home }: Place): string {
  return (optionalText(values, key) ?? ".").replace(/^~(?=[\\/]|$)/, () => home);
}
