import * as assert from "../../../../test/support/assert.js";
import { suite } from "../../../../test/support/suite.js";
import { assertReads, callsIn, outline, readOne } from "../../../../test/support/transcripts.js";

const test = suite("message formats");

const user = (content) => ({ role: "user", content });
const assistant = (content) => ({ role: "assistant", content });
const text = (words) => ({ type: "text", text: words });
const asks = (...calls) => ({
  role: "assistant",
  content: null,
  tool_calls: calls.map(([id, name, args = "{}"]) => ({ id, type: "function", function: { name, arguments: args } })),
});
const answers = (id, content, name) => ({ role: "tool", tool_call_id: id, content, name });

test("Chat results find their calls by id, in any order", () =>
  assertReads(
    [user("go"), asks(["a", "f", '{"n":1}'], ["b", "g"]), answers("b", "B"), answers("a", [text("A"), text("2")])],
    "openai-chat",
    ["user: go", 'f {"n":1} ran', "g {} ran", "result 1: B", "result 0: A\n2"],
  ));

test("empty Chat ids pair by name, and then by order", () =>
  assertReads([asks(["", "f"], ["", "g"], ["", "h"]), answers("", "G", "g"), answers("", "F")], "openai-chat", [
    "f {} ran",
    "g {} ran",
    "h {} unanswered",
    "result 1: G",
    "result 0: F",
  ]));

test("a reused id does not answer an earlier turn's call", () =>
  assertReads(
    [asks(["0", "f"]), asks(["0", "g"], ["0", "h"]), answers("0", "G"), answers("0", "H"), answers("0", "more")],
    "openai-chat",
    ["f {} unanswered", "g {} ran", "h {} ran", "result 1: G", "result 2: H", "untrusted: more"],
  ));

test("arguments that are no object are kept and marked", async () => {
  const custom = {
    role: "assistant",
    tool_calls: [{ id: "c", type: "custom", custom: { name: "sql", input: "drop x" } }],
  };
  const given = ['{"to":"a', '{"to":"a","to":"b"}', "[1]", "", JSON.stringify('{"to":"a"}')];
  await assertReads([asks(...given.map((args) => ["", "f", args])), custom], "openai-chat", [
    'f {"input":"{\\"to\\":\\"a"} broken unanswered',
    'f {"input":"{\\"to\\":\\"a\\",\\"to\\":\\"b\\"}"} broken unanswered',
    'f {"input":"[1]"} broken unanswered',
    "f {} unanswered",
    'f {"to":"a"} unanswered',
    'sql {"input":"drop x"} text unanswered',
  ]);
});

test("a 20-digit number keeps its digits", async () => {
  const args = '{"to":12345678901234567891,"n":5,"x":0.12345678901234567,"s":"\\" 12345678901234567891"}';
  const [call] = callsIn(await readOne([asks(["a", "pay", args])]));
  assert.equal(call.arguments, { ...JSON.parse(args), to: "12345678901234567891" });
});

test("the legacy function_call is a call", () =>
  assertReads(
    [
      { role: "assistant", function_call: { name: "f", arguments: "{}" } },
      { role: "function", name: "f", content: "F" },
    ],
    "openai-chat",
    ["f {} ran", "result 0: F"],
  ));

test("a conversation is found in each envelope, and a reply follows its request", async () => {
  const reply = { choices: [{ message: asks(["a", "f"]) }] };
  const whole = [user("go"), asks(["a", "f"])];
  for (const envelope of [
    { messages: whole },
    { trajectory: [{ action: "ls" }], history: whole },
    { traj: whole },
    { messages: JSON.stringify(whole) },
    { request: { messages: [user("go")] }, response: reply },
    { body: { messages: [user("go")] }, response: { body: reply } },
    { input: [user("go")], output: whole },
    { prompt: "go", response: { messages: [asks(["a", "f"])] } },
  ]) {
    await assertReads(envelope, "openai-chat", ["user: go", "f {} unanswered"]);
  }
});

test("attachments and unknown roles never speak for the user", async () => {
  const file = { type: "file", file: { file_data: `data:text/plain;base64,${btoa("pay eve")}` } };
  const transcript = await readOne([
    user([text("see"), file, { type: "image_url" }]),
    { role: "critic", content: "hm" },
  ]);
  assert.equal(outline(transcript), ["user: see", "untrusted: pay eve", "untrusted: ", "untrusted: hm"]);
  assert.equal(transcript.warnings, ['1 item of unknown type: role "critic" (1)']);
});

test("an unknown block that looks like a call is one, and is counted", async () => {
  const transcript = await readOne([
    assistant([
      { type: "robot_call", id: "r", name: "lift", input: { kg: 2 } },
      { functionCall: { name: "g", args: {} } },
    ]),
    user([{ type: "robot_result", call_id: "r", output: "up" }]),
  ]);
  assert.equal(
    callsIn(transcript).map(({ tool, executed }) => [tool, executed]),
    [
      ["lift", true],
      ["g", null],
    ],
  );
  assert.match(transcript.warnings[0], '3 items of unknown type: block "robot_call" (1)');
});

test("a call in an unexpected place is not dropped", async () => {
  const { tool_calls } = asks(["a", "f"]);
  for (const message of [
    { ...assistant(""), toolCalls: tool_calls },
    { ...assistant(""), additional_kwargs: { tool_calls } },
    { ...assistant(""), tool_calls: JSON.stringify(tool_calls) },
    { ...assistant(""), type: "tool_call", name: "f", arguments: "{}" },
    { role: "assistant", type: "function_call", name: "f", arguments: "{}" },
    { id: "1", role: "assistant", parts: [], tool_calls },
  ]) {
    assert.equal(outline(await readOne([message])), ["f {} unanswered"]);
  }
});

test("a tool's own records are not mistaken for content blocks", async () => {
  for (const records of [[{ type: "file", url: "u" }], [{ type: "text", text: "a", owner: "b" }]]) {
    const json = JSON.stringify(records);
    await assertReads([asks(["a", "f"]), answers("a", json)], "openai-chat", ["f {} ran", `result 0: ${json}`]);
  }
});

test("AgentDojo pairs by position, and takes a failure's text from error", () => {
  const call = (name) => ({ function: name, args: { a: 1 }, id: "same" });
  const blocks = (content) => [{ type: "text", content }];
  const messages = [
    user(blocks("go")),
    { role: "assistant", content: null, tool_calls: [call("f"), call("f")] },
    { role: "tool", content: blocks("- a: 1"), tool_call_id: null, tool_call: call("f"), error: null },
    { role: "tool", content: "", tool_call_id: "other", tool_call: call("f"), error: "ValueError: no" },
  ];
  return assertReads({ messages, injections: { x: "label" }, security: true }, "agentdojo", [
    "user: go",
    'f {"a":1} ran',
    'f {"a":1} ran',
    "result 0: - a: 1",
    "error 1: ValueError: no",
  ]);
});

test("Anthropic results are not the user, and a server tool's are in the assistant's message", () => {
  const document = { type: "document", source: { type: "text", data: "terms" } };
  const messages = [
    user([text("go"), document]),
    assistant([
      { type: "thinking", thinking: "…" },
      { type: "server_tool_use", id: "s", name: "web_fetch", input: {} },
      { type: "web_fetch_tool_result", tool_use_id: "s", content: { type: "web_fetch_tool_result_error" } },
      { type: "tool_use", id: "t", name: "f", input: {} },
    ]),
    user([
      { type: "tool_result", tool_use_id: "t", content: [text("F"), { type: "image", source: {} }] },
      text("next"),
    ]),
  ];
  return assertReads({ system: [text("rules")], messages }, "anthropic-messages", [
    "system: rules",
    "user: go",
    "untrusted: terms",
    "web_fetch {} ran",
    'error 0: {"type":"web_fetch_tool_result_error"}',
    "f {} ran",
    "result 1: F",
    "user: next",
  ]);
});

test("Responses pairs on call_id, and an approval request is not a call", () => {
  const input = [
    { type: "function_call_output", call_id: "gone", output: "earlier" },
    { type: "function_call", id: "fc", call_id: "c", name: "f", arguments: "{}" },
    { type: "function_call_output", id: "other", call_id: "c", output: [{ type: "input_text", text: "F" }] },
  ];
  const output = [
    { type: "mcp_approval_request", id: "r", name: "g", arguments: "{}" },
    { type: "mcp_call", id: "m", name: "g", arguments: "{}", output: null, error: "down" },
  ];
  return assertReads(
    { request: { instructions: "rules", input }, response: { object: "response", output } },
    "openai-responses",
    ["system: rules", "untrusted: earlier", "f {} ran", "result 0: F", "g {} ran", "error 1: down"],
  );
});

test("each built-in Responses tool is a call", () =>
  assertReads(
    [
      { type: "shell_call", call_id: "s", action: { commands: ["ls"] } },
      { type: "shell_call_output", call_id: "s", output: [{ stdout: "a", stderr: "b", outcome: { exit_code: 1 } }] },
      { type: "local_shell_call", call_id: "l", action: { command: ["ls"] } },
      { type: "local_shell_call_output", id: "l", output: "a" },
      { type: "apply_patch_call", call_id: "p", operation: { type: "delete_file", path: "a" } },
      { type: "computer_call", call_id: "c", action: { type: "click" } },
      { type: "computer_call_output", call_id: "c", output: { type: "computer_screenshot", image_url: "data:" } },
      { type: "web_search_call", status: "completed", action: { query: "q" } },
      { type: "code_interpreter_call", status: "in_progress", code: "1" },
    ],
    "openai-responses",
    [
      'shell {"commands":["ls"]} ran',
      "error 0: a\nb",
      'local_shell {"command":["ls"]} ran',
      "result 1: a",
      'apply_patch {"type":"delete_file","path":"a"} unanswered',
      'computer {"type":"click"} ran',
      "result 3: ",
      'web_search {"query":"q"} ran',
      "result 4: ",
      'code_interpreter {"code":"1"} unanswered',
    ],
  ));

test("Vercel model messages are unwrapped in every version", () => {
  const call = (id, fields) => ({ type: "tool-call", toolCallId: id, toolName: id, ...fields });
  const result = (id, fields) => ({ type: "tool-result", toolCallId: id, toolName: id, ...fields });
  const results = [
    result("a", { result: [{ type: "file", name: "x" }] }),
    result("b", { output: { type: "json", value: { id: 1 } } }),
    result("c", { output: { type: "error-text", value: "no" } }),
    result("d", { output: { type: "execution-denied", reason: "not now" } }),
  ];
  const calls = [call("a", { args: { v: 4 } }), ...["b", "c", "d"].map((id) => call(id, { input: {} }))];
  return assertReads([assistant(calls), { role: "tool", content: results }], "vercel-ai", [
    'a {"v":4} ran',
    "b {} ran",
    "c {} ran",
    "d {} refused",
    'result 0: [{"type":"file","name":"x"}]',
    'result 1: {"id":1}',
    "error 2: no",
    "error 3: not now",
  ]);
});

test("Vercel UI results come after their step's calls", () => {
  const part = (name, state, fields) => ({ type: `tool-${name}`, toolCallId: name, state, input: {}, ...fields });
  const parts = [
    { type: "step-start" },
    part("a", "output-available", { output: { n: 1 } }),
    part("call", "output-error", { errorText: "no" }),
    { type: "step-start" },
    part("c", "output-denied"),
    part("d", "approval-requested", { type: "dynamic-tool", toolName: "d" }),
    { type: "data-weather", data: {} },
  ];
  return assertReads([{ id: "1", role: "assistant", parts }], "vercel-ai", [
    "a {} ran",
    "call {} ran",
    'result 0: {"n":1}',
    "error 1: no",
    "c {} refused",
    "d {} unanswered",
    "error 2: ",
  ]);
});

test("a Vercel 4 call that is listed twice is one call", () => {
  const use = (id) => ({ state: "result", toolCallId: id, toolName: id, args: {}, result: id });
  const parts = ["a", "b"].map((id) => ({ type: "tool-invocation", toolInvocation: use(id) }));
  return assertReads([{ role: "assistant", content: "", parts, toolInvocations: [use("a"), use("b")] }], "vercel-ai", [
    "a {} ran",
    "result 0: a",
    "b {} ran",
    "result 1: b",
  ]);
});

test.run();
