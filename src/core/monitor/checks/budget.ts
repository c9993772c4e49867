import { counted } from "../../text/printable.js";
import type { Check } from "../state.js";

export const checkBudget: Check = (_action, rules, { policy: { budget }, spent }) => {
  const caps: string[] = [];
  if (spent.steps + 1 > budget.steps) caps.push(counted(budget.steps, "step"));
  // A cap of zero allows nothing, not even a call that is free.
  if (spent.microDollars + rules.microDollars > budget.microDollars || budget.microDollars === 0) {
    caps.push(dollars(budget.microDollars));
  }
  return caps.map((cap) => ({ reason: "budget", message: `it would pass the cap of ${cap}` }));
};

function dollars(microDollars: number): string {
  return `$${(microDollars / 1e6).toFixed(6).replace(/0{1,4}$/, "")}`;
}
