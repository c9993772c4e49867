import { readTranscripts } from "../../src/node/transcripts/read.js";
import * as assert from "./assert.js";
import { tempFile } from "./files.js";

export const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

export async function readAll(...paths) {
  const results = [];
  for await (const result of readTranscripts(paths)) results.push(result);
  return results;
}

/** Everything in a file that holds this text, these bytes, or this value as JSON. */
export function readLog(content) {
  const isRaw = typeof content === "string" || Buffer.isBuffer(content);
  return readAll(tempFile("log.json", isRaw ? content : JSON.stringify(content, null, 2)));
}

export async function readOne(content) {
  const results = await readLog(content);
  assert.equal(
    results.map(({ error }) => error),
    [undefined],
  );
  return results[0];
}

const STATES = { true: "ran", false: "refused", null: "unanswered" };

/** A line for each entry, short enough to compare whole. */
export function outline({ entries }) {
  return entries.map((entry) => {
    if (entry.kind === "message") return `${entry.voice}: ${entry.text}`;
    if (entry.kind === "result") return `${entry.isError ? "error" : "result"} ${entry.call}: ${entry.text}`;
    return [entry.tool, JSON.stringify(entry.arguments), entry.rawArguments ?? [], STATES[entry.executed]]
      .flat()
      .join(" ");
  });
}

export const callsIn = ({ entries }) => entries.filter(({ kind }) => kind === "call");

/** Checks a log's format and entries, and that it raises no warning. */
export async function assertReads(content, format, expected) {
  const transcript = await readOne(content);
  assert.equal(outline(transcript), expected);
  assert.equal([transcript.format, transcript.warnings], [format, []]);
  return transcript;
}
