import { type Fields, fieldsOf, setOf } from "../../../transcripts/fields.js";

const FAMILIES = `agent task turn thread item collab exec patch_apply apply_patch mcp web_search image_generation plan
  dynamic_tool_call undo hook realtime reasoning request elicitation guardian sub_agent stream session model`;
const OTHERS = `token_count context_compacted entered_review_mode exited_review_mode view_image_tool_call error warning
  background_event deprecation_notice terminal_interaction raw_response_item shutdown_complete`;

/** Events that repeat an item or report progress. */
export const KNOWN_EVENTS = new RegExp(
  `^(?:(?:${[...setOf(FAMILIES)].join("|")})_.+|${[...setOf(OTHERS)].join("|")})$`,
);

const TOOL_ENDS = setOf("exec_command_end patch_apply_end mcp_tool_call_end CommandExecution FileChange McpToolCall");

/** What an event says of a call. Unlike a call's output, no tool can write it. */
export function toolEventOf(event: Fields): { id: unknown; ran: boolean } | undefined {
  const end = event.type === "item_completed" ? fieldsOf(event.item) : event;
  if (!TOOL_ENDS.has(end.type)) return undefined;
  const failure = fieldsOf(end.result).Err ?? fieldsOf(end.error).message;
  const declined = end.status === "declined" || MCP_REFUSAL.test(typeof failure === "string" ? failure : "");
  return { id: end.call_id ?? end.id, ran: !declined };
}

export const MCP_REFUSAL = /^user (rejected|cancelled) MCP tool call$/;
