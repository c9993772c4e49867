// The subcommands of git that change a repository or talk to another.
import { baseName, mayBeFolder } from "../paths.js";
import { type Arg, literal, revised, unknownArg, withText } from "../shell/arg.js";
import type { Call, Program, Programs } from "../shell/call.js";
import { move } from "./files.js";
import { GIT_QUERIES } from "./git-queries.js";
import { judgeSetting } from "./git-settings.js";
import type { Parsed, Usage } from "./options.js";
import { each, program } from "./table.js";

/** Git matches wildcards itself, across folders. It never touches `.git` through a path. */
function pathspec(path: Arg): Arg {
  if (path.text.startsWith(":")) return unknownArg(path.text);
  const text = /^\.\/?$/.test(path.text) ? "*" : path.text.replace(/^\*(?=[^*/])/, "**/*");
  return revised(withText(path, text), { glob: path.glob || /[*?[]/.test(text) });
}

function overwrite(call: Call, paths: readonly Arg[], guessed: boolean = false): void {
  for (const path of paths) call.write(pathspec(path), { recursive: mayBeFolder(path.text) && "if-folder", guessed });
}

/** It changes the local repository, in a way that can be undone. */
function local(usage: Usage = {}, act?: (call: Call, parsed: Parsed) => void): Program {
  return program({ open: true, obey: "--pathspec-from-file", ...usage }, (call, parsed) => {
    call.does("run");
    act?.(call, parsed);
  });
}

function losesWork(call: Call): void {
  call.unknown("can discard work for good");
}

/** Without an operand, or with `--list`, it only lists. */
function references(changes: string[], usage: Usage): Program {
  return program(
    { open: true, unsafe: "--no-list", ...usage, text: `--format --sort ${usage.text ?? ""}` },
    (call, parsed) => {
      const filters = parsed.has(
        "-l",
        "--list",
        "--contains",
        "--no-contains",
        "--merged",
        "--no-merged",
        "--points-at",
      );
      if (parsed.has(...changes) || (parsed.operands.length > 0 && !filters)) call.does("run");
      if (parsed.has("-D")) losesWork(call);
    },
  );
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

const REMOTE: Usage = { open: true, command: "--upload-pack --receive-pack --exec", text: "-o --depth --push-option" };

const fetch = program(REMOTE, (call, { operands }) => {
  call.does("network");
  if (operands.some(({ text }) => text.startsWith("ext::"))) call.unknown("runs a command to reach the remote");
});

const clone = program(
  {
    ...REMOTE,
    text: "-boj --branch --origin --depth --filter --jobs",
    command: "-u --upload-pack",
    obey: "-c --config --template",
    write: "--separate-git-dir",
  },
  (call, { operands: [source, folder] }) => {
    call.does("network");
    if (!source) return;
    if (!source.text.includes(":")) call.list(source);
    call.write(folder ?? withText(source, baseName(source.text).replace(/^.*:|\.git$/g, "")));
  },
);

const config = program(
  { open: true, text: "-f --file --type --default", flags: "--global --system --unset --unset-all --edit" },
  (call, parsed) => {
    const [first, ...rest] = parsed.operands;
    const verb = /^(?:get|list|set|unset|edit|\w+-section)$/.exec(first?.text ?? "")?.[0];
    const [key, value] = verb ? rest : parsed.operands;
    const home = literal(`${call.session.place.home}/.gitconfig`);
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

const showsOnly = GIT_QUERIES.log as Program;
const unfollowed: Program = (call) => call.unknown("does more than the judge follows");
const runsRest: Program = (call) => {
  unfollowed(call);
  const command = call.args.filter(({ text }) => !/^--(?:recursive|quiet)$/.test(text));
  if (command.length === 1) call.shell(command[0] as Arg);
  else call.run(command);
};

export const GIT_CHANGES: Programs = {
  ...each("add stage", local()),
  ...each(
    "switch merge cherry-pick revert init",
    local({ text: "-m", obey: "--template", read: "-F --file" }, (call, parsed) => {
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
      for (const path of parsed.operands) call.read(path, { guessed: true });
      if (parsed.has("--remote")) call.does("network");
    }),
  ),
  branch: references(
    [
      "-d",
      "-D",
      "-m",
      "-M",
      "-c",
      "-C",
      "-u",
      "--delete",
      "--move",
      "--copy",
      "--set-upstream-to",
      "--unset-upstream",
      "--edit-description",
    ],
    {
      flags: "--delete --move --copy --set-upstream-to --unset-upstream --edit-description --list",
    },
  ),
  tag: references(["-d", "-a", "-s", "-m", "-F", "--delete"], {
    flags: "--delete --list",
    text: "-m --message",
    read: "-F --file",
  }),
  stash: verbs({ ...each("list show", showsOnly), ...each("drop clear", losesWork) }, local({ text: "-m --message" })),
  reflog: verbs(each("expire delete drop write", losesWork), showsOnly),
  remote: verbs({ "": showsOnly, "get-url": showsOnly, ...each("show update prune", fetch) }, unfollowed),
  worktree: verbs(
    {
      list: showsOnly,
      add: local({ text: "-bB" }, (call, { operands }) => overwrite(call, operands.slice(0, 1))),
      remove: local({}, (call, { operands: [folder] }) => folder && call.delete(folder, { recursive: true })),
    },
    unfollowed,
  ),
  submodule: verbs({ "": showsOnly, status: showsOnly, foreach: runsRest, ...each("add update", fetch) }, unfollowed),
  bisect: verbs({ run: runsRest }, local()),
  ...each("lfs subtree", verbs({ push: (call) => call.does("push"), ...each("pull fetch", fetch) }, unfollowed)),
  config,
  credential: (call) => call.read(literal(`${call.session.place.home}/.git-credentials`)),
  ...each("fetch pull ls-remote", fetch),
  clone,
  ...each(
    "push send-pack",
    program(REMOTE, (call) => call.does("push")),
  ),
};
