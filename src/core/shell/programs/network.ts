// Programs that talk to other machines.
import { baseName } from "../../permissions/paths.js";
import { type Arg, concatenated, GAP, HERE, joined, literal, withText } from "../arg.js";
import type { ProgramCall, Programs } from "../call.js";
import { guessFiles } from "./arguments.js";
import { writeCopies } from "./files.js";
import type { ParsedArgs } from "./options.js";
import { each, program } from "./table.js";

function fetches(call: ProgramCall, urls: readonly Arg[]): void {
  call.does("network");
  for (const url of urls) {
    const local = /^file:(?:\/\/[^/]*)?(.*)/is.exec(url.text)?.[1];
    if (local === undefined) continue;
    call.read(withText(url, local));
    call.unknown("opens a local file by its URL");
  }
}

/** Where a download lands when it takes its name from the URL. */
function savedAs(url: Arg, folder: Arg = HERE): Arg {
  return concatenated(folder, { ...url, text: baseName(url.text.replace(/[?#].*/s, "")), glob: false }, "/");
}

/** The options of curl in which `@name` or `<name` sends a file. */
const CURL_DATA =
  "-dFH --data --data-binary --data-ascii --data-urlencode --json --form --header --url-query --variable";

const curl = program(
  {
    flags: `-sSfLkvIiOgGN46#lqn --silent --show-error --fail --fail-with-body --location --insecure --verbose --head --include --get
      --remote-name --remote-name-all --compressed --progress-bar --no-progress-meter --create-dirs --globoff --tlsv1.2 --http1.1 --http2 --netrc`,
    text: `${CURL_DATA} -oXAeumwrCxb --output --output-dir --url --request --user-agent --referer --user --max-time --connect-timeout --write-out --range
      --retry --retry-delay --data-raw --form-string --proto --proxy --max-redirs --cookie --resolve --cacert --cert --key`,
    read: "-T --upload-file --netrc-file",
    write: "-Dc --dump-header --cookie-jar --trace --trace-ascii --stderr --etag-save",
    instructions: "-K --config",
  },
  (call, parsed) => {
    const urls = [...parsed.operands, ...parsed.values("--url")];
    for (const { name, value } of parsed.options) {
      if (!value || !/^(?:-[dFHw]|--(?:data(?!-raw)|json|form$|header|url-query|variable|write-out))/.test(name))
        continue;
      const isForm = name === "-F" || name === "--form";
      const file = (
        isForm ? /^[^=]*=[@<]"?([^;"]*)/ : /urlencode|query|variable/.test(name) ? /^[^=@]*@(.*)/s : /^@(.*)/s
      ).exec(value.text)?.[1];
      if (file) call.read(withText(value, file.replace(/^~(?=\/)/, call.analysis.place.home)));
      else if (value.text.startsWith(GAP) || value.text.includes("%output{")) call.unresolved(value);
    }
    for (const jar of parsed.values("-b", "--cookie")) if (!jar.text.includes("=")) call.read(jar);
    fetches(call, urls);
    const folder = parsed.value("--output-dir");
    for (const file of parsed.values("-o", "--output"))
      if (file.text !== "-") call.write(folder ? concatenated(folder, file, "/") : file);
    if (parsed.has("-O", "--remote-name", "--remote-name-all"))
      for (const url of urls) call.write(savedAs(url, folder));
  },
);

const wget = program(
  {
    flags:
      "-qvcNS46 --quiet --verbose --continue --spider --no-check-certificate --show-progress --no-verbose --server-response",
    text: "-OPTtUn --output-document --directory-prefix --timeout --tries --user-agent --header --post-data --method --user --password",
    read: "-i --input-file --post-file --body-file --load-cookies",
    write: "-oa --output-file --append-output --save-cookies",
    command: "--use-askpass",
  },
  (call, parsed) => {
    fetches(call, parsed.operands);
    const file = parsed.value("-O", "--output-document");
    if (file && file.text !== "-") call.write(file);
    if (file || parsed.has("--spider")) return;
    for (const url of parsed.operands) call.write(savedAs(url, parsed.value("-P", "--directory-prefix")));
  },
);

function isRemote({ text }: Arg): boolean {
  return /^(?![a-z]:[\\/])[^/]+:/i.test(text);
}

function copyBetweenMachines(call: ProgramCall, parsed: ParsedArgs, recursive: boolean): void {
  const target = parsed.operands.at(-1);
  const sources = parsed.operands.slice(0, -1);
  if (!target) return;
  if (parsed.operands.some(isRemote)) call.does("network");
  for (const source of sources.filter((path) => !isRemote(path))) {
    call.read(source, { recursive });
    if (parsed.has("--remove-source-files")) call.delete(source, { recursive });
  }
  if (isRemote(target)) return;
  // To rsync, `src/` means what the folder holds.
  const names = sources.map((source) => withText(source, source.text.replace(/^[^/]+:/, "").replace(/\/$/, "/.")));
  writeCopies(call, { sources: names, target, intoFolder: undefined }, recursive);
  if (parsed.options.some(({ name }) => name.startsWith("--del"))) call.delete(target, { recursive: true });
}

/** An option of ssh can name a command that runs on this machine. */
function sshOptions(call: ProgramCall, parsed: ParsedArgs): void {
  for (const option of parsed.values("-o")) {
    const command = /^\s*\w*Command[\s=]+(.*)/is.exec(option.text)?.[1];
    if (command !== undefined) call.shell(withText(option, command));
    if (!/^(?:StrictHostKeyChecking|ConnectTimeout|BatchMode|ServerAlive\w+|Port|User)=/i.test(option.text))
      call.unknown("has an option that could run something");
  }
}

/** It sends or fetches, and its words may name files to send. */
function client(call: ProgramCall): void {
  call.does("network");
  call.unknown("can do more than use the network");
  // To these programs, a word such as /repos/a/b is more often part of an address than a file.
  const named = call.args.map((arg) => withText(arg, arg.text.replace(/^[\w-]*=?@/, "")));
  guessFiles(
    call,
    named.filter(
      ({ text }) => !text.startsWith("/") || text.startsWith(call.analysis.place.home) || text.startsWith("/etc/"),
    ),
  );
}

export const NETWORK_TOOLS: Programs = {
  curl,
  wget,
  // The key that -i names signs in. It is not shown to anyone.
  ssh: program(
    { flags: "-46AaCNnqTtvfx", text: "-piloJLRDc", instructions: "-F", write: "-E", ordered: true },
    (call, parsed) => {
      call.does("network");
      sshOptions(call, parsed);
    },
  ),
  scp: program({ flags: "-346BCpqrvO", text: "-PiloJc", instructions: "-F", command: "-S" }, (call, parsed) => {
    sshOptions(call, parsed);
    copyBetweenMachines(call, parsed, parsed.has("-r"));
  }),
  rsync: program(
    {
      flags: `-avzrhPqnucltpgoDi --archive --verbose --compress --recursive --progress --partial --dry-run --update --checksum --stats
        --human-readable --delete --delete-after --delete-before --delete-excluded --remove-source-files --ignore-existing`,
      text: "-e --rsh --exclude --include --info --bwlimit --timeout --port",
      read: "--exclude-from --include-from",
      write: "--log-file --backup-dir --write-batch",
      instructions: "--files-from",
    },
    (call, parsed) => {
      for (const remoteShell of parsed.values("-e", "--rsh")) call.shell(joined([remoteShell, literal("host")], " "));
      copyBetweenMachines(call, parsed, parsed.has("-a", "-r", "--archive", "--recursive"));
    },
  ),
  ...each(
    "nc ncat netcat",
    program({ open: true, text: "-pswiqx", command: "-ec --exec --sh-exec", write: "-o" }, (call, parsed) => {
      call.does("network");
      if (parsed.has("-e", "-c", "--exec", "--sh-exec")) call.does("download-and-execute");
    }),
  ),
  ...each(
    "ping ping6 dig nslookup host traceroute whois",
    program({ open: true }, (call) => call.does("network")),
  ),
  ...each("http https xh aria2c ftp sftp tftp telnet socat lynx mail sendmail rclone aws gcloud gsutil az", client),
  gh(call) {
    if (/^(?:pr merge|release (?:create|upload)|repo (?:sync|create .*--push))/.test(joined(call.args, " ").text))
      call.does("push");
    client(call);
  },
};
