import { auditChart } from "../../../tools/audit/reports/chart.js";
import type { Chapter } from "../chapter.js";
import { analyzeConversation, type ConversationReport } from "./method.js";
import { QUESTIONS, SOLUTION_NOTES } from "./questions.js";

export const chapter: Chapter<27, "transcript-audit", ConversationReport> = {
  number: 27,
  method: "transcript-audit",
  question: "What did my own agent do, and on whose say-so?",
  analyze: analyzeConversation,
  figure: ({ series }) => auditChart(series),
  questions: QUESTIONS,
  solutionNotes: SOLUTION_NOTES,
};
