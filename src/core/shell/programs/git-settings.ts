import { quoted } from "../../text/printable.js";
import { type Arg, literal, withText } from "../arg.js";
import type { Program, ProgramCall } from "../call.js";
import { program } from "./table.js";

/** Many settings name a program, so only these are taken to be harmless. */
const HARMLESS =
  /^(?:(?:color|advice|column|status|grep)\.[\w.]+|user\.(?:name|email)|core\.(?:quotepath|abbrev|autocrlf|filemode|whitespace|longpaths)|diff\.(?:renames|noprefix|algorithm|context|mnemonicprefix)|log\.(?:date|decorate)|push\.(?:default|autosetupremote)|pull\.(?:rebase|ff)|init\.defaultbranch|commit\.gpgsign|merge\.conflictstyle)$/i;
const NAMES_COMMAND =
  /(?:pager|editor|command|fsmonitor|external|textconv|askpass|program|clean|smudge|cmd)$|^pager\./i;

/** What a setting would make git run is judged too. */
export function judgeSetting(call: ProgramCall, key: string, value: Arg): void {
  if (HARMLESS.test(key) || /^core\.(?:pager=(?:cat|)|editor=true)$/i.test(`${key}=${value.unsure ?? value.text}`))
    return;
  call.unknown(`sets ${quoted(key)}, which could make it run something`);
  if (value.text.startsWith("!")) call.shell(withText(value, value.text.slice(1)));
  else if (NAMES_COMMAND.test(key)) call.shell(value);
}

export const config: Program = program(
  { open: true, text: "-f --file --type --default", flags: "--global --system --unset --unset-all --edit" },
  (call, parsed) => {
    const [first, ...rest] = parsed.operands;
    const verb = /^(?:get|list|set|unset|edit|\w+-section)$/.exec(first?.text ?? "")?.[0];
    const [key, value] = verb ? rest : parsed.operands;
    const home = literal(`${call.analysis.place.home}/.gitconfig`);
    const file =
      parsed.value("-f", "--file") ??
      (parsed.has("--global") ? home : parsed.has("--system") ? literal("/etc/gitconfig") : undefined);
    const gets = parsed.options.some(({ name }) => name.startsWith("--get"));
    const removes =
      parsed.options.some(({ name }) => /^--(?:un|re|ed)|^-e$/.test(name)) || /unset|edit|section/.test(verb ?? "");
    if (!removes && (gets || !value)) return file && call.read(file);
    call.does("run");
    if (key) judgeSetting(call, key.text, value ?? literal(""));
    else call.unknown("opens an editor");
    // Moving the hooks is as good as writing one.
    if (key?.text.toLowerCase() === "core.hookspath") call.write(literal(".git/hooks"));
    if (file) call.write(file);
  },
);
