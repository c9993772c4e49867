import { cli } from "./cli.js";

/** The contents of the blocks that are fenced with this language. */
export function fenced(markdown, language) {
  const blocks = markdown.matchAll(/^( *)```(\w*)\n(.*?)^\1```$/gms);
  return [...blocks].filter(([, , named]) => named === language).map(([, , , code]) => code);
}

/** The lines of the `sh` blocks, without comments and with continued lines joined. */
export function commandLines(markdown) {
  const lines = fenced(markdown, "sh").flatMap((block) => block.replaceAll("\\\n", " ").split("\n"));
  return lines.map((line) => line.trim()).filter((line) => line !== "" && !line.startsWith("#"));
}

/** Runs a line such as `npx boundary-lab judge "ls -l"` with no shell. It may have only words, quotes and a comment. */
export function runCommandLine(line, options) {
  const words = [...line.matchAll(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g)].map(([word]) => word);
  const end = words.indexOf("#");
  const used = words.slice(0, end < 0 ? undefined : end);
  const start = used.indexOf("boundary-lab");
  if (used[0] !== "npx" || start < 0 || used.some((word) => /^[|<>&;]/.test(word))) {
    throw new Error(`This line cannot run as it stands; fence it as text: ${line}`);
  }
  return cli(
    used.slice(start + 1).map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2")),
    options,
  );
}
