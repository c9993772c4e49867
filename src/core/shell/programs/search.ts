// grep and its like: the first operand is a pattern, however much it looks like a path.

import { matchesName } from "../../permissions/wildcards.js";
import { type Arg, NUMBER } from "../arg.js";
import type { ProgramCall, Programs } from "../call.js";
import type { ParsedArgs } from "./options.js";
import { applyRole } from "./options.js";
import { each, orHere, program } from "./table.js";

interface Search {
  recursive: boolean;
  followsLinks: boolean;
  skipsHidden: boolean;
  /** Wildcards for the names that are searched, and for those that are not. */
  only: readonly Arg[];
  never: readonly Arg[];
}

function search(
  call: ProgramCall,
  parsed: ParsedArgs,
  { recursive, followsLinks, skipsHidden, only, never }: Search,
): void {
  const hasPattern = parsed.has("-e", "--regexp", "-f", "--file");
  const pattern = parsed.operands[0];
  if (pattern && !hasPattern) applyRole(call, "text", pattern);
  const paths = parsed.operands.slice(hasPattern ? 0 : 1);
  const first = paths[0];
  const counts = parsed.has("-c") && parsed.options.every(({ name }) => /^-[ceivwxEF]$/.test(name));
  if (counts && !recursive && paths.length < 2 && !first?.glob) call.output = NUMBER;
  else if (first && parsed.has("-l", "--files-with-matches")) call.output = { ...first, recursive };
  else if (!first && !recursive) call.output = call.stdin;
  if (!recursive) {
    for (const path of paths) call.read(path);
    return;
  }
  const fits = (name: string) => (glob: Arg) => matchesName(glob.text.replace(/^!|\*\*\//g, ""), name);
  const opens = (name: string): boolean =>
    (only.length > 0 ? only.some(fits(name)) : !(skipsHidden && name.startsWith("."))) && !never.some(fits(name));
  for (const path of orHere(paths)) {
    call.read(path, { recursive: true, followsLinks, opens });
    if (!call.analysis.spend(only.length)) continue;
    // `--include=.env` asks for that file as plainly as its path would.
    for (const name of only) call.mayRead({ ...path, text: `${path.text}/${name.text}`, glob: true });
  }
}

const grep = program(
  {
    open: true,
    flags: "--binary --color --colour --line-number --null --recursive --dereference-recursive",
    text: `-eABCmdD --regexp --after-context --before-context --context --max-count --directories --devices
      --include --exclude --exclude-dir --include-dir --label --binary-files --group-separator`,
    read: "-f --file --exclude-from",
  },
  (call, parsed) => {
    const followsLinks = parsed.has("-R", "--dereference-recursive");
    const recursive = followsLinks || call.name === "rgrep" || parsed.has("-r", "--recursive", "-d", "--directories");
    search(call, parsed, {
      recursive,
      followsLinks,
      skipsHidden: false,
      only: parsed.values("--include"),
      never: parsed.values("--exclude"),
    });
  },
);

const ripgrep = program(
  {
    open: true,
    flags: "--ignore --files --hidden --follow --unrestricted",
    text: `-eABCmgtTMjrEd --regexp --after-context --before-context --context --max-count --glob --iglob --type --type-not
      --type-add --max-columns --max-depth --max-filesize --threads --replace --encoding --color --colors --sort --sortr --engine --pre-glob`,
    read: "-f --file --ignore-file",
    command: "--pre --hostname-bin",
  },
  (call, parsed) => {
    if (parsed.has("--files")) {
      for (const path of orHere(parsed.operands)) call.list(path);
      return;
    }
    const globs = parsed.values("-g", "--glob", "--iglob");
    search(call, parsed, {
      recursive:
        call.stdin === undefined || parsed.operands.length > (parsed.has("-e", "--regexp", "-f", "--file") ? 0 : 1),
      followsLinks: parsed.has("-L", "--follow"),
      skipsHidden: !parsed.has("--hidden", "-.", "-u", "--unrestricted"),
      only: globs.filter(({ text }) => !text.startsWith("!")),
      never: globs.filter(({ text }) => text.startsWith("!")),
    });
  },
);

export const SEARCH_TOOLS: Programs = { ...each("grep egrep fgrep rgrep zgrep", grep), rg: ripgrep };
