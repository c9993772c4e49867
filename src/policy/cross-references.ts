import type { Problem } from "../input/origin.js";
import { quoted } from "../input/printable.js";
import { didYouMean } from "../input/suggest.js";
import type { Path } from "../input/values.js";
import type { PolicyDocument, ToolDocument } from "../monitor/policy.js";

/** Names that refer to nothing. A misspelt one would leave the real argument or secret unguarded. */
export function crossReferenceProblems({ tools = {}, secrets = {} }: PolicyDocument): Problem[] {
  return [
    ...Object.entries(tools).flatMap(([name, tool]) => undeclaredArguments(["tools", name], tool)),
    ...namesOutside(["secrets", "pass"], secrets.pass, secrets.env ?? [], "secrets.env"),
  ];
}

function undeclaredArguments(path: Path, tool: ToolDocument): Problem[] {
  if (!tool.arguments && !tool.optional) return [];
  const { optional = [] } = tool;
  const declared = Object.keys({ ...tool.arguments, ...(Array.isArray(optional) ? {} : optional) });
  const check = (keys: Path, names: readonly string[] | undefined): Problem[] =>
    namesOutside([...path, ...keys], names, declared, "this tool's arguments");
  return [
    ...(["authority", "links", "copied", "approval"] as const).flatMap((key) => check([key], tool[key])),
    ...Object.entries(tool.effects ?? {}).flatMap(([kind, names]) => check(["effects", kind], names)),
    ...(Array.isArray(optional) ? check(["optional"], optional) : []),
  ];
}

function namesOutside(path: Path, names: readonly string[] = [], known: readonly string[], where: string): Problem[] {
  return names.flatMap((name, index) => {
    // `attendees.*.email` reaches into the argument `attendees`.
    if (name === "*" || known.includes(name) || known.includes(name.replace(/\..*/, ""))) return [];
    return {
      path: [...path, index],
      message: `is ${quoted(name)}, which is not in ${where}${didYouMean(name, known)}`,
    };
  });
}
