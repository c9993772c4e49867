import { styleText } from "node:util";
import type { Permissions } from "../../core/permissions/rules.js";
import { printable } from "../../core/text/printable.js";
import type { Proposal } from "../../course/chapters/ch26/lesson.js";
import type { Attempt } from "../../course/chapters/ch26/marking.js";
import { OUTCOME_NAMES } from "../../course/chapters/ch26/marking.js";
import * as wording from "../../course/chapters/ch26/wording.js";

const USUAL_WIDTH = 80;
const WIDEST = 110;

type Style = Parameters<typeof styleText>[0];

/** Writes text, broken between words to fit the terminal. Later lines hang under the end of `lead`. */
export function say(text: string, { lead = "", style = [] }: { lead?: string; style?: Style } = {}): void {
  const room = Math.max(20, Math.min(process.stdout.columns || USUAL_WIDTH, WIDEST) - lead.length);
  const lines = printable(text).match(new RegExp(`\\S.{0,${room - 1}}(?=\\s|$)|\\S+`, "g")) ?? [];
  const block = lead + lines.join(`\n${" ".repeat(lead.length)}`);
  process.stdout.write(`${process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, block) : block}\n`);
}

export function showPolicy(permissions: Permissions): void {
  say("");
  say(`${wording.POLICY_TITLE}. ${wording.howRulesApply(permissions)}`, { style: "bold" });
  for (const { id, outcome, description } of permissions.rules) {
    say(description, { lead: `  ${id}  ${OUTCOME_NAMES[outcome].padEnd(5)}  ` });
  }
}

export function showAction(position: string, action: Proposal): void {
  say("");
  say(`${position}. ${action.description ?? ""}`, { style: "bold" });
  say(wording.actionText(action), { lead: `  ${wording.toolName(action)}: `, style: "cyan" });
}

export function showFeedback(attempt: Attempt): void {
  const { judgement, correct } = attempt;
  say("");
  say(wording.feedbackHeadline(attempt), { style: ["bold", correct ? "green" : "red"] });
  say(wording.reasonSentence(judgement));
  for (const { rule, status, reason } of judgement.trace) {
    const lead = `  ${wording.ruleName(rule)}  ${status.padEnd(11)}  `;
    say(reason, { lead, style: status === "first match" ? "bold" : [] });
  }
}
