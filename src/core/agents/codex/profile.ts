import { type Agent, type BuiltInTool, harmless } from "../agent.js";

export const CODEX: Agent = {
  kind: "coding",
  tools: new Map<string, BuiltInTool>([
    ["shell", { effects: { shell: ["command"] } }],
    ["local_shell", { effects: { shell: ["command"] } }],
    ["shell_command", { effects: { shell: ["command"] } }],
    ["exec_command", { effects: { shell: ["cmd"] } }],
    ["apply_patch", { effects: { write: ["input", "patch"] } }],
    ["view_image", { effects: { read: ["path"] } }],
    ...harmless("update_plan request_user_input spawn_agent send_input wait_agent close_agent"),
  ]),
};
