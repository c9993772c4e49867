import { outcomeOf } from "../../../transcripts/blocks.js";
import type { CallResult } from "../../../transcripts/builder.js";
import { decoded, type Fields, fieldsOf } from "../../../transcripts/fields.js";
import { MCP_REFUSAL } from "./events.js";

const HEADER =
  /^(?:(?:Chunk ID|Exit code|Wall time|Original token count|Total output lines): .*\n|Process (?:exited|running) with .*\n){1,8}Output:\n?/;
const EXIT_CODE = /^(?:Exit code:|Process exited with code) (-?\d+)/m;

const BUILT_IN =
  /^(shell|shell_command|local_shell|container\.exec|exec_command|unified_exec|write_stdin|apply_patch)$/;
const REFUSAL =
  /^((exec command|patch|command) rejected|rejected by user|Rejected\(|apply_patch verification failed|approval policy is |failed to parse function arguments|This action was rejected|\w+ failed[\s\S]*Rejected\()/;

/**
 * An output is JSON with metadata, text under a header, or bare. What a command prints is always wrapped,
 * so only bare text can be a refusal, and only from a tool that would have wrapped its own output.
 * @param ran What an event says of the call, if one does.
 */
export function codexResult(item: Fields, tool: string | undefined, ran: boolean | undefined): CallResult {
  const output = item.output ?? item.tools;
  const wrapper = fieldsOf(decoded(output));
  const { exit_code } = fieldsOf(wrapper.metadata);
  const refused = ran === false;
  if (typeof wrapper.output === "string" && exit_code !== undefined && Object.keys(wrapper).length === 2) {
    return { text: wrapper.output, isError: exit_code !== 0, refused };
  }
  const { content, success } = fieldsOf(output);
  const { text, isError } = outcomeOf(typeof content === "string" && success !== undefined ? content : output);
  const header = HEADER.exec(text)?.[0];
  if (header !== undefined) {
    const body = text.slice(header.length);
    const inner = BUILT_IN.test(tool ?? "") ? { text: body, isError: false } : outcomeOf(body);
    return { text: inner.text, isError: inner.isError || (EXIT_CODE.exec(header)?.[1] ?? "0") !== "0", refused };
  }
  const readsAsRefusal = (BUILT_IN.test(tool ?? "") ? REFUSAL : MCP_REFUSAL).test(text);
  return { text, isError: isError || success === false, refused: refused || (ran === undefined && readsAsRefusal) };
}
