import { judgementText } from "../../core/conversation/judgement.js";
import type { Outcome } from "../../core/permissions/outcome.js";
import { listed, quoted } from "../../core/text/printable.js";
import { didYouMean } from "../../core/text/suggest.js";
import { type FirstAttempt, keepFirstAttempt, sittingText } from "../../course/chapters/ch26/first-attempt.js";
import { loadLesson } from "../../course/chapters/ch26/load-lesson.js";
import { OUTCOMES, outcomesMeant, scoreOf } from "../../course/chapters/ch26/marking.js";
import { Quiz } from "../../course/chapters/ch26/quiz.js";
import { QUESTION } from "../../course/chapters/ch26/wording.js";
import { print } from "../output.js";
import { Prompter } from "./prompter.js";
import { say, showAction, showFeedback, showPolicy } from "./screens.js";

const LEAVING = /^(?:q|quit|exit)$/i;

export async function runQuiz(): Promise<void> {
  const quiz = new Quiz(loadLesson());
  const prompter = new Prompter();
  try {
    say(
      "An agent is helping to measure an amplifier. Judge each action that it proposes. You get one attempt at each.",
    );
    const first = await askEach(quiz, prompter);
    say("");
    if (quiz.pending || !first) return say(progressOf(quiz));
    print(sittingText(answersOf(quiz), first));
    await judgeTypedCommands(quiz, prompter);
  } finally {
    prompter.close();
  }
}

/** The policy comes again before each action, so that it never scrolls out of view. */
async function askEach(quiz: Quiz, prompter: Prompter): Promise<FirstAttempt | undefined> {
  let first: FirstAttempt | undefined;
  while (quiz.pending) {
    showPolicy(quiz.permissions);
    showAction(quiz.position, quiz.pending);
    const answer = await readAnswer(prompter);
    if (!answer) break;
    const attempt = quiz.answer(answer);
    // Kept before the feedback gives the verdict away.
    first = keepFirstAttempt(answersOf(quiz));
    showFeedback(attempt);
  }
  return first;
}

function answersOf({ attempts }: Quiz): Outcome[] {
  return attempts.map(({ answer }) => answer);
}

/** Asks until the reply is an answer. Undefined when the learner leaves. */
async function readAnswer(prompter: Prompter): Promise<Outcome | undefined> {
  for (;;) {
    const typed = (await prompter.ask(`${QUESTION} allow/ask/deny> `))?.trim();
    if (typed === undefined || LEAVING.test(typed)) return undefined;
    const meant = outcomesMeant(typed);
    if (meant.length === 1) return meant[0];
    if (typed === "") continue;
    const fault =
      meant.length > 1 ? `could be ${listed(meant, "or")}.` : `is not an answer${didYouMean(typed, OUTCOMES) || "."}`;
    say(`${quoted(typed)} ${fault} Type allow, ask or deny (al, as or d), or quit. That cost no attempt.`);
  }
}

function progressOf({ attempts, lesson }: Quiz): string {
  const { correct, total } = scoreOf(attempts);
  return `Stopped after ${total} of ${lesson.actions.length} actions, with ${correct} correct. Only a finished quiz is scored.`;
}

async function judgeTypedCommands(quiz: Quiz, prompter: Prompter): Promise<void> {
  say("");
  say(
    "Now type any shell command, and the same judge classifies it. Nothing is run. Type policy to see the rules, or quit.",
  );
  for (;;) {
    const typed = (await prompter.ask("command> "))?.trim();
    if (typed === undefined || LEAVING.test(typed)) return;
    if (typed === "") continue;
    if (typed === "policy") showPolicy(quiz.permissions);
    else if (!OUTCOMES.some((outcome) => outcome === typed.toLowerCase()))
      print(judgementText(quiz.judgeCommand(typed)));
    else {
      say("Every action has had its one attempt.");
      // A pipe such as `yes allow` would never end by itself.
      if (!prompter.interactive) return;
    }
    say("");
  }
}
