import type { PolicyDocument } from "../../../core/policy/policy.js";
import type { JudgeAction } from "../../../core/shell/action.js";

/** An action that an agent proposes. The judge never reads its description. */
export type Proposal = JudgeAction & { description?: string };

/** All that the quiz needs, as plain JSON, so that a page can carry it. It holds no answers. */
export interface Lesson {
  actions: readonly Proposal[];
  root: string;
  home: string;
  policy: PolicyDocument;
}
