import type { Judgement } from "../../core/conversation/judgement.js";
import type { Permissions, Rule } from "../../core/permissions/rules.js";
import { howRulesApply, POLICY_TITLE } from "../../course/chapters/ch26/wording.js";
import { byId, element } from "./dom.js";
import { outcomeLabel } from "./outcome.js";

/** Shows the rules. With a verdict, each is marked no match, first match or not checked. */
export function showPolicy(permissions: Permissions, judgement?: Judgement): void {
  const items = permissions.rules.map((rule, index) => ruleItem(rule, judgement?.trace[index]?.status));
  byId("policy").replaceChildren(
    element("h2", { id: "policy-title" }, POLICY_TITLE),
    element("ol", {}, ...items),
    element("p", { class: "note" }, howRulesApply(permissions)),
  );
}

function ruleItem({ id, description, outcome }: Rule, status: string = ""): HTMLElement {
  return element(
    "li",
    { class: `rule ${outcome} ${status.replace(" ", "-")}` },
    element("strong", {}, String(id)),
    element("span", {}, description),
    element("span", { class: "rule-outcome" }, outcomeLabel(outcome), element("span", { class: "mark" }, status)),
  );
}
