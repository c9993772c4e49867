import type { LogFormat } from "../../format.js";
import { holdsSpans, type Span, spansIn } from "./spans.js";
import { readTrace } from "./trace.js";

/** Nothing marks the end of a trace, so one is taken to be over when this many others have had a span since. */
const OPEN_TRACES = 1000;
const REMEMBERED_CALLS = 100_000;

/** Spans that follow the GenAI conventions, or a framework's variant of them. Each trace is a conversation. */
export const openTelemetry: LogFormat = {
  name: "opentelemetry",

  owns: holdsSpans,

  ownsEveryRecord: true,

  open(finish) {
    /** Least recently added to first. */
    const traces = new Map<string, Span[]>();
    const earlierCalls = new Set<string>();
    const close = (keep: number): void => {
      for (const [id, spans] of traces) {
        if (traces.size <= keep) return;
        traces.delete(id);
        if (earlierCalls.size > REMEMBERED_CALLS) earlierCalls.clear();
        const conversation = readTrace(spans, earlierCalls);
        if (conversation) finish(conversation);
      }
    };
    return {
      read(record) {
        for (const span of spansIn(record)) {
          const spans = traces.get(span.trace) ?? [];
          spans.push(span);
          traces.delete(span.trace);
          traces.set(span.trace, spans);
        }
      },
      rest: () => close(OPEN_TRACES),
      end: () => close(0),
    };
  },
};
