import { isLongInteger, isRounded, refuseRoundedNumbers } from "../../../core/json/numbers.js";
import { inheritOrigin } from "../../../core/json/origin.js";
import { refuseProblems, validate } from "../../../core/json/validate.js";
import type { Policy } from "../../../core/policy/policy.js";
import { InputError } from "../../../core/text/error.js";
import { quoted } from "../../../core/text/printable.js";
import { LogParser } from "../../../core/transcripts/parser.js";
import type { Transcript } from "../../../core/transcripts/transcript.js";
import { readText } from "../../../node/files/read.js";
import { loadPolicy, type PolicySource } from "../../../node/policy/load.js";

interface Written {
  policy: PolicySource;
  logs: { name: string; records: string | unknown[] }[];
}

export interface NamedLog {
  name: string;
  runs: Transcript[];
}

export function checkLogs(input: unknown): { policy: Policy; logs: NamedLog[]; warnings: string[] } {
  const warnings = validate("ch28", input, { warnOnUnknownKeys: true });
  const written = input as Written;
  const repeats = written.logs.flatMap(({ name }, index) =>
    written.logs.findIndex((other) => other.name === name) < index
      ? { path: ["logs", index, "name"], message: `repeats ${quoted(name)}; name each log once` }
      : [],
  );
  refuseProblems(written, repeats);
  inheritOrigin(written, "policy");
  const policy = loadPolicy(written.policy);
  return { policy, logs: written.logs.map(({ name, records }) => ({ name, runs: runsIn(name, records) })), warnings };
}

function runsIn(name: string, records: string | unknown[]): Transcript[] {
  const isPath = typeof records === "string";
  const parser = new LogParser(isPath ? records : name);
  const text = isPath ? readText(records) : records.map((record) => JSON.stringify(record)).join("\n");
  const runs = [...parser.push(text), ...parser.end()].map((run) => {
    if ("error" in run) throw new InputError(run.error.split("\n"));
    return run;
  });
  if (isPath) {
    for (const [index, line] of text.split("\n").entries())
      refuseRoundedNumbers(line, { name: records, firstLine: index + 1 }, isRoundedInLog);
  }
  return runs;
}

/** A log's reader turns a long whole number into a string of its digits. */
function isRoundedInLog(literal: string): boolean {
  return isRounded(literal) && !isLongInteger(literal);
}
