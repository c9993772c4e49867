import type { Figure } from "../../core/report/figure.js";
import type { Report } from "../../core/report/report.js";
import type { Question } from "./question.js";

/** The part of a report that a chapter's method works out. */
export type Analysis<R extends Report = Report> = Omit<R, "chapter" | "method" | "question" | "evidence_kind">;

/** Every chapter has these three inputs, with what kind of evidence each is. */
export const CASES = {
  default: "constructed teaching example",
  changed: "constructed changed-assumption example",
  transfer: "constructed transfer example",
} as const;

export type CaseName = keyof typeof CASES;

/** A chapter turns its input into a policy and events, and the monitor's verdicts into metrics. It decides nothing. */
export interface Chapter<Number extends number = number, Method extends string = string, R extends Report = Report> {
  number: Number;
  method: Method;
  question: string;
  /** Throws `InputError` on bad input, and never changes it. */
  analyze(input: unknown): Analysis<R>;
  /** Draws from the report alone. */
  figure(report: R): Figure;
  /** For a chapter whose cases are not just the files `data/fixtures/chNN/<case>.json`. */
  loadCase?(name: CaseName): unknown;
  /** The source of both `checkAnswer` and `solutions/chNN.md`. */
  questions: readonly Question[];
  /** Markdown that follows the answers in `solutions/chNN.md`. */
  solutionNotes?: string;
}
