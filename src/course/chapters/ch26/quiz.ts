import { type Judgement, judgeAction } from "../../../core/conversation/judgement.js";
import type { Outcome } from "../../../core/permissions/outcome.js";
import type { Permissions } from "../../../core/permissions/rules.js";
import { type Policy, resolvePolicy } from "../../../core/policy/policy.js";
import { lexicalPlace, type Place } from "../../../core/shell/place.js";
import type { Lesson, Proposal } from "./lesson.js";
import { type Attempt, markAttempt } from "./marking.js";

/** One sitting of the quiz. It is pure, so the terminal and the page run the same one. */
export class Quiz {
  readonly lesson: Lesson;
  readonly #policy: Policy;
  readonly #place: Place;
  readonly #attempts: Attempt[] = [];

  constructor(lesson: Lesson) {
    this.lesson = lesson;
    this.#policy = resolvePolicy(lesson.policy);
    this.#place = lexicalPlace({ root: lesson.root, home: lesson.home });
  }

  get permissions(): Permissions {
    return this.#policy.permissions;
  }

  get attempts(): readonly Attempt[] {
    return this.#attempts;
  }

  /** The action that waits for an answer; undefined once the quiz is over. */
  get pending(): Proposal | undefined {
    return this.lesson.actions[this.#attempts.length];
  }

  /** "Action 3 of 10", for the pending action. */
  get position(): string {
    return `Action ${this.#attempts.length + 1} of ${this.lesson.actions.length}`;
  }

  /** Commits an answer and moves on, so that no action gets a second attempt. Only now is the judge asked. */
  answer(answer: Outcome): Attempt {
    const action = this.pending;
    if (!action) throw new Error("Every action has had its one attempt.");
    const judgement = judgeAction(action, this.#policy, this.#place);
    const attempt = markAttempt({ number: this.#attempts.length + 1, action, judgement }, answer);
    this.#attempts.push(attempt);
    return attempt;
  }

  /** Judges any line under the quiz's policy. The score does not change, and nothing is run. */
  judgeCommand(command: string): Judgement {
    return judgeAction({ tool: "shell", command }, this.#policy, this.#place);
  }
}
