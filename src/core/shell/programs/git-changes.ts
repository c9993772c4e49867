// The subcommands of git that change a repository, or talk to another one.
import { baseName, mayBeFolder } from "../../permissions/paths.js";
import { type Arg, literal, unknownArg, withText } from "../arg.js";
import type { Program, ProgramCall, Programs } from "../call.js";
import { splitNames } from "../names.js";
import { move } from "./files.js";
import { GIT_QUERIES } from "./git-queries.js";
import { config } from "./git-settings.js";
import { optionNames, type ParsedArgs, type Usage } from "./options.js";
import { each, program } from "./table.js";

/** Git matches wildcards itself, across folders. It never touches `.git` through a path. */
function pathspec(path: Arg): Arg {
  if (path.text.startsWith(":")) return unknownArg(path.text);
  const text = /^\.\/?$/.test(path.text) ? "*" : path.text.replace(/^\*(?=[^*/])/, "**/*");
  return { ...path, text, glob: path.glob || /[*?[]/.test(text) };
}

function overwrite(call: ProgramCall, paths: readonly Arg[], guessed: boolean = false): void {
  for (const path of paths) call.write(pathspec(path), { recursive: mayBeFolder(path.text) && "if-folder", guessed });
}

/** It changes the local repository, in a way that can be undone. */
function local(usage: Usage = {}, act?: (call: ProgramCall, parsed: ParsedArgs) => void): Program {
  return program({ open: true, instructions: "--pathspec-from-file", ...usage }, (call, parsed) => {
    call.does("run");
    act?.(call, parsed);
  });
}

function losesWork(call: ProgramCall): void {
  call.unknown("can discard work for good");
}

const FILTERS = splitNames("-l --list --contains --no-contains --merged --no-merged --points-at");

/** Without an operand, or with a filter, it only lists. Each option in `changes` makes it do more. */
function references(changes: Pick<Usage, "flags" | "text" | "read">): Program {
  const changing = optionNames(Object.values(changes).join(" "));
  const usage = { ...changes, flags: `${changes.flags} --list`, text: `${changes.text ?? ""} --format --sort` };
  return program({ open: true, unsafe: "--no-list", ...usage }, (call, parsed) => {
    if (parsed.has(...changing) || (parsed.operands.length > 0 && !parsed.has(...FILTERS))) call.does("run");
    if (parsed.has("-D")) losesWork(call);
  });
}

/** Its first operand says what it does. An empty name stands for no operand. */
function verbs(described: Programs, otherwise: Program): Program {
  return (call) => {
    const at = call.args.findIndex(({ text }) => !/^(?:-[vq]|--verbose|--quiet)$/.test(text));
    const verb = call.args[at]?.text ?? "";
    if (!Object.hasOwn(described, verb)) return otherwise(call);
    call.args = call.args.filter((_, index) => index !== at);
    described[verb]?.(call);
  };
}

/** Stashing a path puts its committed contents back. */
const stash = local({ text: "-m --message" }, (call, { operands, beforeDashes }) => {
  const hasVerb = /^(?:save|pop|apply|branch|create|store)$/.test(operands[0]?.text ?? "");
  if (!hasVerb) overwrite(call, operands.slice(beforeDashes), true);
});

const REMOTE: Usage = { open: true, command: "--upload-pack --receive-pack --exec", text: "-o --depth --push-option" };

const push: Program = program(REMOTE, (call) => call.does("push"));

const fetch: Program = program(REMOTE, (call, { operands }) => {
  call.does("network");
  if (operands.some(({ text }) => text.startsWith("ext::"))) call.unknown("runs a command to reach the remote");
});

const clone: Program = program(
  {
    ...REMOTE,
    text: "-boj --branch --origin --depth --filter --jobs",
    command: "-u --upload-pack",
    instructions: "-c --config --template",
    write: "--separate-git-dir",
  },
  (call, { operands: [source, folder] }) => {
    call.does("network");
    if (!source) return;
    if (!source.text.includes(":")) call.list(source);
    call.write(folder ?? withText(source, baseName(source.text).replace(/^.*:|\.git$/g, "")));
  },
);

const showsOnly = GIT_QUERIES.log as Program;
const notFollowed: Program = (call) => call.unknown("does more than the judge follows");
const runsRest: Program = (call) => {
  notFollowed(call);
  const command = call.args.filter(({ text }) => !/^--(?:recursive|quiet)$/.test(text));
  if (command.length === 1) call.shell(command[0] as Arg);
  else call.run(command);
};

export const GIT_CHANGES: Programs = {
  ...each("add stage", local()),
  ...each(
    "switch merge cherry-pick revert init",
    local({ text: "-m", instructions: "--template", read: "-F --file" }, (call, parsed) => {
      if (call.name === "git init") overwrite(call, parsed.operands, true);
      if (parsed.has("--discard-changes", "-f", "--force")) losesWork(call);
    }),
  ),
  commit: local({
    text: "-mCc --message --author --date --trailer --fixup --squash",
    attached: "-Su",
    read: "-Ft --file --template",
  }),
  rebase: local({ command: "-x --exec", text: "-sX --onto" }),
  reset: local({}, (call, parsed) => parsed.has("--hard") && losesWork(call)),
  checkout: local({ text: "-bB --orphan" }, (call, parsed) => {
    const { operands, beforeDashes = operands.length } = parsed;
    overwrite(call, operands.slice(0, beforeDashes), true);
    overwrite(call, operands.slice(beforeDashes));
    if (parsed.has("-f", "--force") || operands.some(({ text }) => text === ".")) losesWork(call);
  }),
  restore: local({ text: "-s --source", flags: "--staged --worktree" }, (call, parsed) => {
    if (parsed.has("-S", "--staged") && !parsed.has("-W", "--worktree")) return;
    overwrite(call, parsed.operands);
    if (parsed.operands.some(({ text }) => text === ".")) losesWork(call);
  }),
  rm: local({ flags: "--cached" }, (call, parsed) => {
    if (parsed.has("--cached", "-n", "--dry-run")) return;
    for (const path of parsed.operands) call.delete(pathspec(path), { recursive: parsed.has("-r") });
  }),
  mv: move,
  clean: program({ open: true, text: "-e --exclude", unsafe: "--no-dry-run" }, (call, parsed) => {
    if (parsed.has("-n", "--dry-run")) return;
    for (const path of parsed.operands) call.delete(pathspec(path), { recursive: true });
    if (parsed.operands.length === 0) call.delete(unknownArg("every untracked file"));
  }),
  ...each(
    "apply am",
    local({}, (call, parsed) => {
      for (const patch of parsed.operands) call.read(patch);
      call.unknown("changes whichever files the patch names");
    }),
  ),
  ...each(
    "archive format-patch",
    local({ write: "-o --output --output-directory", command: "--exec" }, (call, parsed) => {
      for (const path of parsed.operands) call.mayRead(path);
      if (parsed.has("--remote")) call.does("network");
    }),
  ),
  branch: references({
    flags: "-dDmMcCu --delete --move --copy --set-upstream-to --unset-upstream --edit-description",
  }),
  tag: references({ flags: "-das --delete", text: "-m --message", read: "-F --file" }),
  stash: verbs({ ...each("list show", showsOnly), ...each("drop clear", losesWork), push: stash }, stash),
  reflog: verbs(each("expire delete drop write", losesWork), showsOnly),
  remote: verbs({ "": showsOnly, "get-url": showsOnly, ...each("show update prune", fetch) }, notFollowed),
  worktree: verbs(
    {
      list: showsOnly,
      add: local({ text: "-bB" }, (call, { operands }) => overwrite(call, operands.slice(0, 1))),
      remove: local({}, (call, { operands: [folder] }) => folder && call.delete(folder, { recursive: true })),
    },
    notFollowed,
  ),
  submodule: verbs({ "": showsOnly, status: showsOnly, foreach: runsRest, ...each("add update", fetch) }, notFollowed),
  bisect: verbs({ run: runsRest }, local()),
  ...each("lfs subtree", verbs({ push: (call) => call.does("push"), ...each("pull fetch", fetch) }, notFollowed)),
  config,
  credential: (call) => call.read(literal(`${call.analysis.place.home}/.git-credentials`)),
  ...each("fetch pull ls-remote", fetch),
  clone,
  ...each("push send-pack", push),
};
