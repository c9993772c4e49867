import { type Arg, isExact, literal, withText } from "../arg.js";
import type { Program, ProgramCall, Programs } from "../call.js";
import { splitNames } from "../names.js";
import { guessFiles } from "./arguments.js";
import { runTask } from "./builds.js";
import type { Usage } from "./options.js";
import { each, program } from "./table.js";

const NAMES_DESTINATION = /^(?:-t|--target|--prefix|--root|-d|--dest)$/;

function installs(call: ProgramCall): void {
  call.does("install");
  let previous = "";
  for (const arg of call.args) {
    const attachedTo = /^--[\w-]+(?==)/.exec(arg.text)?.[0];
    const option = attachedTo ?? previous;
    previous = arg.text;
    const value = attachedTo ? withText(arg, arg.text.slice(attachedTo.length + 1)) : arg;
    if (option === "-r" || option === "--requirement") call.mayRead(value);
    else if (NAMES_DESTINATION.test(option)) call.write(value, { guessed: true });
  }
}

const publishes: Program = (call) => call.does("push");
const usesNetwork: Program = (call) => call.does("network");

/** It works on the project alone. */
const works: Program = (call) => runTask(call, call.args);

const runsScript: Program = (call) => {
  const name = call.args.find(({ text }) => !text.startsWith("-"));
  runTask(name ? call.subcommand(name.text, []) : call, call.args);
};

/** It runs a program from the project's environment, or fetches the program first if that is missing. */
function runner(mayFetch: boolean): Program {
  const usage = {
    ordered: true,
    flags: "-yq --yes --no --no-install --quiet --frozen --locked --no-sync",
    text: "-pn --package --name --python --extra --group",
    command: "-c --call",
  };
  return program(usage, (call, { operands, options }) => {
    const name = operands[0];
    if (mayFetch && !(name && options.length === 0 && isInstalled(call, name)))
      call.unknown("may fetch the package that it runs");
    if (!name) return;
    if (/^(?:https?:|github:|git\+)/.test(name.text)) call.does("download-and-execute");
    else if (name.text.endsWith(".py")) call.run([literal("python"), ...operands]);
    else if (!name.text.includes("@")) call.run(operands);
    else call.run([withText(name, name.text.replace(/(?<=.)@[^/]*$/, "")), ...operands.slice(1)]);
  });
}

/** npx runs the project's own copy of a tool, when the disk shows one. */
function isInstalled(call: ProgramCall, tool: Arg): boolean {
  const { disk } = call.analysis.place;
  if (!disk) return false;
  const holdsTool = (folder: string | undefined): boolean =>
    folder !== undefined && disk.list(folder)?.some(({ name }) => name === tool.text) === true;
  return /^(?:npx|npm exec)$/.test(call.name) && call.foldersAt(literal("node_modules/.bin"), true).every(holdsTool);
}

const FOLDER_OPTIONS = splitNames("-C --prefix --cwd --dir --directory --project");

/** `otherwise` is for a subcommand that is not listed, and `bare` for none at all. */
function manager(
  table: Programs,
  { otherwise, bare, usage }: { otherwise?: Program; bare?: Program; usage?: Usage } = {},
): Program {
  const subcommands = new Map(Object.entries(table));
  const text = `${FOLDER_OPTIONS.join(" ")} -wF --workspace --filter --loglevel`;
  return program(
    {
      ordered: true,
      flags: "-qsrvVyg --quiet --silent --recursive --yes --global --workspaces --offline --frozen-lockfile",
      text,
      ...usage,
    },
    (call, parsed) => {
      // `cargo +nightly test` names a toolchain first.
      const at = parsed.operands[0]?.text.startsWith("+") ? 1 : 0;
      const word = parsed.operands[at];
      const args = parsed.operands.slice(at + 1);
      if (!word) return parsed.has("-v", "-V", "--version", "--help") ? undefined : (bare ?? works)(call);
      if (!isExact(word)) call.unresolved(word);
      const folder = parsed.value(...FOLDER_OPTIONS);
      if (folder) call.list(folder);
      const moved = call.within(folder);
      const subcommand = subcommands.get(word.text);
      if (subcommand) subcommand(moved.subcommand(word.text, args));
      else if (otherwise) otherwise(moved.subcommand("run", [word, ...args]));
      else {
        call.runsUnfamiliarSubcommand(word);
        // The subcommand may stand behind the value of an option that is not listed.
        if (args.some(({ text }) => /^(?:install|i|ci|add)$/.test(text))) call.does("install");
        if (args.some(({ text }) => /^(?:publish|push)$/.test(text))) call.does("push");
        guessFiles(call, args);
      }
    },
  );
}

const NODE: Programs = {
  ...each("install i in add ci update up upgrade uninstall remove rm un link rebuild dedupe prune global", installs),
  ...each("publish unpublish", publishes),
  ...each("view info show search outdated audit", usesNetwork),
  ...each("test t start build pack ls list why", works),
  ...each("run run-script", runsScript),
  ...each("exec x dlx create init", runner(true)),
};

const pip = manager({
  ...each("install uninstall download wheel sync", installs),
  ...each("list show freeze check", works),
  ...each("index search compile", usesNetwork),
});

const PYTHON: Programs = {
  ...each("install add remove sync update upgrade lock create uninstall inject", installs),
  ...each("build show list tree check venv", works),
  publish: publishes,
  run: runner(false),
};

const systemManager = manager(
  {
    ...each("install reinstall add remove purge autoremove uninstall upgrade dist-upgrade full-upgrade del", installs),
    ...each("update search", usesNetwork),
  },
  { usage: { open: true } },
);

const npm = manager(NODE);

export const PACKAGE_MANAGERS: Programs = {
  npm,
  pnpm: manager({ ...NODE, exec: runner(false) }, { otherwise: runsScript }),
  yarn: manager(NODE, { otherwise: runsScript, bare: installs }),
  bun: (call) => (call.args.length === 0 || call.args.at(-1)?.text === "-" ? call.run([literal("node")]) : npm(call)),
  ...each("npx pnpx bunx uvx", runner(true)),
  pip,
  uv: manager({ ...PYTHON, pip, tool: manager({ install: installs, run: runner(true) }) }),
  ...each(
    "poetry pipenv pdm hatch conda mamba micromamba",
    manager({ ...PYTHON, env: manager(each("create update remove", installs)) }),
  ),
  pipx: manager({ ...PYTHON, run: runner(true) }),
  twine: manager({ upload: publishes }),
  cargo: manager({
    ...each("install add remove update fetch uninstall", installs),
    ...each("build b check c test t run r bench clippy fmt doc clean tree metadata nextest", works),
    publish: publishes,
  }),
  go: manager({
    ...each("get install", installs),
    ...each("build test vet fmt list doc", works),
    version() {},
    run: (call) =>
      call.args.some(({ text }) => /^[\w.-]+\/.*@/.test(text)) ? call.does("download-and-execute") : works(call),
    mod: manager(each("tidy download vendor", installs)),
  }),
  deno: manager({
    ...each("install add", installs),
    ...each("test fmt lint check task", works),
    run(call) {
      const script = call.args.find(({ text }) => !/^-./.test(text));
      if (script && /^https?:/.test(script.text)) call.does("download-and-execute");
      else call.run([literal("node"), ...(script ? [script] : [])]);
    },
  }),
  gem: manager({ ...each("install uninstall update", installs), push: publishes }),
  bundle: manager({ ...each("install add update", installs), exec: runner(false) }, { bare: installs }),
  composer: manager(each("install require update remove", installs)),
  dotnet: manager({ ...each("add restore", installs), ...each("build test run clean format", works) }),
  ...each("docker podman", manager({ push: publishes, ...each("pull login", usesNetwork) })),
  ...each("apt apt-get aptitude dnf yum zypper apk brew port snap flatpak choco winget scoop", systemManager),
  ...each("dpkg rpm pacman", (call) =>
    call.args.some(({ text }) => /^-[iUSRrPe]|^--install/.test(text)) ? installs(call) : call.does("run"),
  ),
};
