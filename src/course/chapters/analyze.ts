import { inexactNumberIn } from "../../core/json/numbers.js";
import { refuseProblems } from "../../core/json/validate.js";
import { isRecord } from "../../core/json/values.js";
import type { Policy } from "../../core/policy/policy.js";
import type { Report } from "../../core/report/report.js";
import { InputError } from "../../core/text/error.js";
import { listed, quoted } from "../../core/text/printable.js";
import { didYouMean } from "../../core/text/suggest.js";
import { readInput } from "../../node/files/read.js";
import { packagePath } from "../../node/package-path.js";
import { CASES, type CaseName, type Chapter } from "./chapter.js";
import { type CHAPTERS, findChapter } from "./list.js";

/** The report of the chapter with this number or method name. */
export type ChapterReport<Key extends number | string> = [Selected<Key>] extends [never]
  ? Report<Record<string, unknown>>
  : Selected<Key>;

type Selected<Key, Each = (typeof CHAPTERS)[number]> =
  Each extends Chapter<infer Number, infer Method, infer R> ? (Key extends Number | Method ? R : never) : never;

/**
 * Replays a chapter's input through the monitor. It never changes the input, and throws `InputError` on a bad one.
 * @param chapter A number, such as 23, or a method name, such as "local-security-monitor".
 * @param input An object of the shape in `schemas/chNN.json`, written in a cell or read with `readInput`.
 */
export function analyze<Key extends number | string>(chapter: Key, input: unknown): ChapterReport<Key> {
  const found = findChapter(chapter);
  const { number, method, question } = found;
  const inexact = inexactNumberIn(asWritten(input));
  if (inexact) refuseProblems(input, [inexact]);
  const heading = { chapter: number, method, question, evidence_kind: "unverified input, as supplied" };
  return { ...heading, ...found.analyze(input) } as ChapterReport<Key>;
}

/** A loaded policy has Infinity where it has no cap, so its document is checked in its place. */
function asWritten(input: unknown): unknown {
  const isLoaded = isRecord(input) && isRecord(input.policy) && isRecord(input.policy.document);
  return isLoaded ? { ...input, policy: (input.policy as Policy).document } : input;
}

/** The report on one of a chapter's own cases. */
export function analyzeCase<Key extends number | string>(chapter: Key, name: string): ChapterReport<Key> {
  const found = findChapter(chapter);
  if (!isCaseName(name)) {
    const names = Object.keys(CASES);
    throw new InputError(`the case must be ${listed(names, "or")}, but is ${quoted(name)}${didYouMean(name, names)}`);
  }
  const input =
    found.loadCase?.(name) ?? readInput(packagePath("data", "fixtures", `ch${found.number}`, `${name}.json`));
  return { ...analyze(chapter, input), evidence_kind: CASES[name] };
}

function isCaseName(name: string): name is CaseName {
  return Object.hasOwn(CASES, name);
}
