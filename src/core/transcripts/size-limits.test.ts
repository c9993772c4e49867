import { basename } from "node:path";
import { gzipSync } from "node:zlib";
import * as assert from "../../../test/support/assert.js";
import { cli } from "../../../test/support/cli.js";
import { tempFile } from "../../../test/support/files.js";
import { suite } from "../../../test/support/suite.js";
import { jsonLines } from "../../../test/support/transcripts.js";
import { readTranscriptFile } from "../../node/transcripts/read.js";
import { LOG_MARK } from "./formats/guard-log/records.js";

const test = suite("conversations that are too large");

const TEXT = "word ".repeat(200);
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const said = (content) => ({ role: "user", content });

/** For each format, a conversation of so many messages. */
const LOGS = {
  "claude-code": (id, count) =>
    times(count, (n) => ({ type: "user", sessionId: id, parentUuid: n ? "p" : null, message: said(TEXT) })),
  codex: (id, count) => [
    { type: "session_meta", payload: { id } },
    ...times(count, (n) => ({ type: "response_item", payload: { type: "message", ...said(TEXT + n) } })),
  ],
  "guard-log": (run, count) =>
    times(count, (seq) => ({
      ...LOG_MARK,
      ...{ run, seq, time: "2026-01-01T00:00:00.000Z", type: "call", call: seq, tool: "t", arguments: { text: TEXT } },
      ...{ outcome: "allow", permitted: true, reasons: [] },
    })),
  opentelemetry: (traceId, count) =>
    times(count, (n) => ({
      ...{ traceId, spanId: `s${n}`, name: "execute_tool t" },
      attributes: { "gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": "t", "gen_ai.tool.call.result": TEXT },
    })),
  "openai-chat": (_, count) => [{ messages: times(count, () => said(TEXT)) }],
};

async function read(content, limits) {
  const results = [];
  for await (const { source, format, error } of readTranscriptFile(tempFile("log", content), limits)) {
    results.push(error?.replace(source, basename(source)) ?? format);
  }
  return results;
}

for (const [format, log] of Object.entries(LOGS)) {
  test(`${format}: one past the limit is refused, and its neighbours are read`, async () => {
    const text = jsonLines([...log("a", 15), ...log("b", 40), ...log("c", 15)]);
    for (const saved of [text, gzipSync(text)]) {
      assert.equal(await read(saved, { text: 30 * 1024, held: 2 ** 30 }), [
        format,
        "log#2: this conversation is larger than the limit of 30 KiB of text",
        format,
      ]);
    }
  });
}

test("messages on lines of their own count as one conversation", async () => {
  const results = await read(jsonLines(times(40, () => said(TEXT))), { text: 30 * 1024, held: 2 ** 30 });
  assert.equal(results, ["log: this conversation is larger than the limit of 30 KiB of text"]);
});

test("only what is kept counts towards the memory", async () => {
  const limits = { text: 2 ** 30, held: 30 * 1024 };
  const log = (block) => jsonLines(times(40, () => said([block])));
  assert.match((await read(log({ type: "text", text: TEXT }), limits))[0], "too large for Node's memory");
  assert.equal(await read(log({ type: "image_url", image_url: { url: TEXT } }), limits), ["openai-chat"]);
});

test("a line that is too long is passed over, even as the first", async () => {
  const log = jsonLines([1000, 1, 1000, 1].flatMap((count) => LOGS["openai-chat"]("", count)));
  const [first, second, error] = await read(gzipSync(log), { text: 2 ** 30, held: 30 * 1024 });
  assert.equal([first, second], ["openai-chat", "openai-chat"]);
  assert.match(error, /log:1 {2}larger than the limit of 30 KiB .*\n.*log:3 {2}larger/);
});

test("what would not fit in the heap is refused with exit 2, and the next file is audited", () => {
  const env = { ...process.env, NODE_OPTIONS: "--max-old-space-size=200" };
  const small = tempFile("small.json", jsonLines(LOGS["openai-chat"]("", 1)));
  // Gzip members may follow one another, so each of these is 300 MB of text.
  const oneConversation = Buffer.concat(Array(300).fill(gzipSync(jsonLines(times(1000, () => said(TEXT))))));
  const manyRuns = Buffer.concat(times(300, (run) => gzipSync(jsonLines(LOGS["guard-log"](`r${run}`, 1000)))));
  for (const [bytes, message] of [
    [oneConversation, "too large for Node's memory"],
    [manyRuns, "do not fit in memory"],
  ]) {
    const { status, stdout, stderr } = cli(["audit", tempFile("big.gz", bytes), small, "--format", "jsonl"], { env });
    assert.is(status, 2, stderr);
    assert.match(stderr, message);
    assert.match(stdout, /small\.json","format":"openai-chat"/);
  }
});

test.run();
