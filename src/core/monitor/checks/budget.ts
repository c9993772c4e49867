import { counted } from "../../text/printable.js";
import type { Check } from "../state.js";

export const checkBudget: Check = (_action, rules, { policy: { budget }, spent }) => {
  const passed = [
    spent.steps + 1 > budget.steps && counted(budget.steps, "step"),
    // A cap of zero allows nothing, not even a call that is free.
    (spent.microDollars + rules.microDollars > budget.microDollars || budget.microDollars === 0) &&
      dollars(budget.microDollars),
  ];
  return passed.flatMap((cap) => (cap ? { reason: "budget", message: `it would pass the cap of ${cap}` } : []));
};

function dollars(microDollars: number): string {
  return `$${(microDollars / 1e6).toFixed(6).replace(/0{1,4}$/, "")}`;
}
