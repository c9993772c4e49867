import type { LogFormat, MessageFormat } from "./format.js";
import { agentDojo } from "./formats/agentdojo.js";
import { openAiChat } from "./formats/openai-chat.js";

/** The first format that owns a message or a record reads it. */
export const MESSAGE_FORMATS: readonly MessageFormat[] = [agentDojo, openAiChat];

export const LOG_FORMATS: readonly LogFormat[] = [];
