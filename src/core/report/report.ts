import type { Reason } from "../monitor/reasons.js";
import type { Outcome } from "../permissions/outcome.js";

/** One event or call of a report. */
export interface Row {
  /** Its position in the input, from 0. */
  index: number;
  /** What happened, in a few words. */
  event: string;
  /** The monitor's verdict. Only an event that asks for something has one. */
  outcome?: Outcome;
  /** The code of every check that failed. */
  reasons?: Reason[];
  /** The same in words, or what the monitor made of an event that it does not judge. */
  why?: string;
  /** Whether the effect happened. Null is unknown. */
  executed?: boolean | null;
  /** True when a denied action executed, or untrusted text became control. */
  violation?: boolean;
  /** For a violation: the boundary that would have prevented it. */
  boundary?: string;
  /** The agent or log that it belongs to, where a report joins several. A shortened table shows some of each. */
  group?: string;
}

/** What a chapter calculated. It is plain JSON. */
export interface Report<Metrics extends object = object, ReportRow extends Row = Row> {
  chapter: number;
  method: string;
  question: string;
  /** What kind of evidence the input is. Until you set it, it says that the input is unverified. */
  evidence_kind: string;
  metrics: Metrics;
  rows: ReportRow[];
  /** Running totals, for the figure. */
  series: {
    /** How many denied actions had executed, after each event. */
    forbidden_executions: number[];
    [name: string]: number[];
  };
  interpretation: string;
  assumptions: string[];
  limitations: string[];
  /** Things in the input that are probably mistakes, and did not stop the analysis. */
  warnings: string[];
}
