import { outcomeOf } from "../../blocks.js";
import type { CallResult } from "../../builder.js";
import { decoded, type Fields, fieldsOf, nameOf } from "../../fields.js";
import type { Span } from "./spans.js";

/** What a tool's span says. Arguments and output are opt-in, so either may be missing. */
export interface ToolRun {
  id: string;
  tool: string;
  input: unknown;
  output: CallResult | undefined;
}

// The conventions' name first, then those of the frameworks.
const NAME = ["gen_ai.tool.name", "ai.toolCall.name", "tool.name", "traceloop.entity.name"];
const ID = ["gen_ai.tool.call.id", "gen_ai.tool.call_id", "ai.toolCall.id", "tool.id"];
const INPUT = `gen_ai.tool.call.arguments gen_ai.tool.args gen_ai.tool.arguments gen_ai.tool.input tool_arguments
  gcp.vertex.agent.tool_call_args ai.toolCall.args ai.toolCall.input input.value traceloop.entity.input`.split(/\s+/);
const OUTPUT = `gen_ai.tool.call.result gen_ai.tool.result gen_ai.tool.output gen_ai.output tool_response
  gcp.vertex.agent.tool_response ai.toolCall.result ai.toolCall.output output.value traceloop.entity.output`.split(
  /\s+/,
);

export function toolRunOf(span: Span): ToolRun | undefined {
  if (!isToolSpan(span)) return undefined;
  const first = (keys: string[]): unknown => keys.map((key) => span.attributes[key]).find((value) => value != null);
  const event = (name: string): Fields => span.events.find((each) => each.name === name)?.attributes ?? {};
  // Strands logs the arguments as a message and the result as a choice. Others log the result as the message.
  const [message, choice] = [event("gen_ai.tool.message").content, event("gen_ai.choice").message];
  const output = first(OUTPUT) ?? (choice === undefined ? message : typedBlocks(choice));
  return {
    id: nameOf(first(ID)),
    tool: nameOf(first(NAME)) || span.name.replace(/^execute_tool /, ""),
    input: first(INPUT) ?? (choice === undefined ? undefined : message),
    output: output === undefined ? undefined : outcomeOf(output),
  };
}

/** Google's ADK adds a span that sums up parallel calls. */
export function isSummary({ name, attributes }: Span): boolean {
  return name === "execute_tool (merged)" || attributes["gen_ai.tool.name"] === "(merged tools)";
}

function isToolSpan({ name, attributes }: Span): boolean {
  const operation = attributes["gen_ai.operation.name"];
  const kind = attributes["openinference.span.kind"] ?? attributes["traceloop.span.kind"];
  if (operation === "execute_tool" || nameOf(kind).toLowerCase() === "tool" || "ai.toolCall.name" in attributes)
    return true;
  return operation === undefined && ("gen_ai.tool.name" in attributes || name.startsWith("execute_tool "));
}

/** Bedrock's blocks of text have no type. */
export function typedBlocks(content: unknown): unknown {
  const blocks = decoded(content);
  if (!Array.isArray(blocks) || !blocks.every((block) => "text" in fieldsOf(block))) return content;
  return blocks.map((block) => ({ type: "text", ...fieldsOf(block) }));
}
