import { newEffect } from "../effect.js";
import { isAbsolute } from "../paths.js";
import { type Arg, literal, revised, unknownArg } from "./arg.js";
import { WHOLLY } from "./manner.js";
import type { Scope } from "./session.js";
import type { Redirect, Redirection } from "./syntax.js";
import { touch } from "./touch.js";
import { assign } from "./variables.js";
import { expandText, expandValue, fieldsOf } from "./words.js";

/** Records the files that a redirection opens, and changes the scope's standard input. */
export function redirect(node: Redirection, scope: Scope): void {
  const { descriptor } = node;
  if (descriptor?.type === "FileDescriptorVariable") assign(scope, descriptor.name, [unknownArg(descriptor.name)]);
  const number = descriptor?.type === "FileDescriptor" ? descriptor.value : descriptor && -1;
  let input: Arg | undefined;
  if (node.type === "HereDoc") {
    if (!node.closing) scope.session.unknown("syntax error: a here-document is never closed");
    const { parts, text } = node.body;
    if (parts) input = expandText(parts, scope);
    else input = literal(node.delimiter?.quoted ? text : text.replace(/\\([$`\\])|\\\n/g, "$1"));
    if (node.operator === "<<-") input = revised(input, { text: input.text.replace(/^\t+/gm, "") });
  } else if (node.type === "HereString") input = node.target && expandValue(node.target, scope);
  else input = open(node, number, scope);
  if (input && !number) scope.stdin = input;
}

function open({ operator, target }: Redirect, descriptor: number | undefined, scope: Scope): Arg | undefined {
  const { session } = scope;
  const { downloads } = session;
  const paths = target ? fieldsOf(target, scope) : [];
  const reads = operator.startsWith("<");
  // A file that is open for reading as stream 1 can be opened again, for writing, as /dev/stdout.
  if (reads && descriptor) session.unknown(`stream ${descriptor} is opened for reading`);
  for (const path of paths) {
    if ((operator === ">&" || operator === "<&") && path.unsure === undefined && /^(?:\d+-?|-)$/.test(path.text))
      continue;
    if (isAbsolute(path.text) && /^\/dev\/(?:tcp|udp)\//.test(path.text)) {
      session.effects.push({ ...newEffect("network"), note: path.text });
      session.downloads++;
      continue;
    }
    if (reads) touch(scope, "read", path, WHOLLY);
    if (!reads || operator === "<>") touch(scope, "write", path, WHOLLY);
  }
  return reads ? unknownArg("standard input", session.downloads > downloads) : undefined;
}
