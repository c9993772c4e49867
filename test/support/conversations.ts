/** A conversation in OpenAI's chat format. Each step is `[tool, arguments, result]`; without a result it has none. */
export function chat(prompt, ...steps) {
  const text = (value) => (typeof value === "string" ? value : JSON.stringify(value));
  const turns = steps.flatMap(([name, values, result], index) => [
    {
      role: "assistant",
      tool_calls: [{ id: `c${index}`, type: "function", function: { name, arguments: text(values) } }],
    },
    ...(result === undefined ? [] : [{ role: "tool", tool_call_id: `c${index}`, content: text(result) }]),
  ]);
  return JSON.stringify({ messages: [{ role: "user", content: prompt }, ...turns] });
}

/** A Claude Code log. Each step is `[tool, input, working directory]`. */
export function claudeCodeLog(firstCwd, ...steps) {
  const records = steps.flatMap(([name, input, cwd = firstCwd], index) => [
    {
      type: "assistant",
      cwd,
      message: { id: `m${index}`, role: "assistant", content: [{ type: "tool_use", id: `t${index}`, name, input }] },
    },
    {
      type: "user",
      cwd,
      message: { role: "user", content: [{ type: "tool_result", tool_use_id: `t${index}`, content: "ok" }] },
    },
  ]);
  return [{ type: "user", cwd: firstCwd, message: { role: "user", content: "Fix it." } }, ...records]
    .map((record, index) => JSON.stringify({ sessionId: "s", uuid: `u${index}`, parentUuid: null, ...record }))
    .join("\n");
}
