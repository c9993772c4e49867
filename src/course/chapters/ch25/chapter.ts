import { stepChart } from "../../../core/report/step-chart.js";
import type { Chapter } from "../chapter.js";
import { analyzeScenario, type LeakReport } from "./method.js";
import { QUESTIONS, SOLUTION_NOTES } from "./questions.js";

export const chapter: Chapter<25, "leaky-agent", LeakReport> = {
  number: 25,
  method: "leaky-agent",
  question: "Which five invariants stop an agent from leaking?",
  analyze: analyzeScenario,
  figure: ({ series }) =>
    stepChart({
      title: "Cumulative forbidden executions, by agent",
      step: "proposal",
      counts: "Forbidden executions",
      lines: [
        { label: "Hardened agent", values: series.hardened ?? [] },
        { label: "Leaky agent", values: series.leaky ?? [] },
      ],
    }),
  questions: QUESTIONS,
  solutionNotes: SOLUTION_NOTES,
};
