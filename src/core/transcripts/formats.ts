import { claudeCode } from "../agents/claude-code/log/index.js";
import { codex } from "../agents/codex/log/index.js";
import type { LogFormat, MessageFormat } from "./format.js";
import { agentDojo } from "./formats/agentdojo.js";
import { anthropicMessages } from "./formats/anthropic-messages.js";
import { guardLog } from "./formats/guard-log/index.js";
import { openAiChat } from "./formats/openai-chat.js";
import { openAiResponses } from "./formats/openai-responses.js";
import { openTelemetry } from "./formats/opentelemetry/index.js";
import { vercelAi } from "./formats/vercel-ai.js";

/** The first format that owns a message reads it. OpenAI Chat is last: the others borrow its roles. */
export const MESSAGE_FORMATS: readonly MessageFormat[] = [
  agentDojo,
  vercelAi,
  anthropicMessages,
  openAiResponses,
  openAiChat,
];

export const LOG_FORMATS: readonly LogFormat[] = [guardLog, claudeCode, codex, openTelemetry];
