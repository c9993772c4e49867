// The subcommands of git that talk to another repository.
import { baseName } from "../paths.js";
import { withText } from "../shell/arg.js";
import type { Program } from "../shell/call.js";
import type { Usage } from "./options.js";
import { program } from "./table.js";

const REMOTE: Usage = { open: true, command: "--upload-pack --receive-pack --exec", text: "-o --depth --push-option" };

export const push: Program = program(REMOTE, (call) => call.does("push"));

export const fetch: Program = program(REMOTE, (call, { operands }) => {
  call.does("network");
  if (operands.some(({ text }) => text.startsWith("ext::"))) call.unknown("runs a command to reach the remote");
});

export const clone: Program = program(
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
